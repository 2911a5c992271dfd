; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash: Cannot emit physreg copy instruction in X86InstrInfo::copyPhysReg #d2b7'
; verdict: crash
; summary: Cannot emit physreg copy instruction in X86InstrInfo::copyPhysReg
; note: store or bitcast of a half needs an impossible register copy.
; relevance: experimental
; because: [llc does not pick GlobalISel for x86_64]
; check: crash
; cause: Cannot emit physreg copy instruction in X86InstrInfo::copyPhysReg
; variant: d2b7
; configuration:
;   target: x86_64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; suspects: ['X86GenRegisterBankInfo::getPartialMappingIdx', 'X86InstructionSelector::getRegClass', 'X86InstrInfo::copyPhysReg', 'TargetInstrInfo::lowerCopy', 'ExpandPostRA::run', pass 'ExpandPostRA']
; evidence:
;   message: 'LLVM ERROR: Cannot emit physreg copy instruction'
; ---

define void @f(half %a, ptr %b) {
  store half %a, ptr %b, align 1
  ret void
}
