; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `getReg().isPhysical() && "setIsRenamable should only be called on physical registers"'' failed in RegAllocFastImpl::setPhysReg'
; verdict: crash
; summary: Assertion `getReg().isPhysical() && "setIsRenamable should only be called on physical registers"' failed in RegAllocFastImpl::setPhysReg
; note: store of a frozen value as i8 asserts in register allocation
; upstream: https://github.com/llvm/llvm-project/pull/213935
; relevance: ordinary
; check: crash
; cause: Assertion `getReg().isPhysical() && "setIsRenamable should only be called on physical registers"' failed in RegAllocFastImpl::setPhysReg
; configuration:
;   target: aarch64
;   selector: global
;   opt: 0
; llvm: 22.1.0
; evidence:
;   message: 'MachineOperand.cpp:143: void llvm::MachineOperand::setIsRenamable(bool): Assertion `getReg().isPhysical() && "setIsRenamable should only be called on physical registers"'' failed.'
;   also:
;     crash: 'Bad machine code: Invalid subregister index for virtual register COPY (aarch64)'
; ---

define void @f(i16 %a, ptr %b) {
  %v1 = freeze i16 %a
  %v2 = trunc i16 %v1 to i8
  store i8 %v2, ptr %b, align 1
  ret void
}
