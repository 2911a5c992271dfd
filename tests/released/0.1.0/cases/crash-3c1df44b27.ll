; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `(!MO.isKill() || LRI->LastUse == &MI) && "Invalid kill flag"'' failed in RegAllocFastImpl'
; verdict: crash
; summary: Assertion `(!MO.isKill() || LRI->LastUse == &MI) && "Invalid kill flag"' failed in RegAllocFastImpl
; check: crash
; cause: Assertion `(!MO.isKill() || LRI->LastUse == &MI) && "Invalid kill flag"' failed in RegAllocFastImpl
; configuration:
;   target: aarch64
;   selector: fast
;   opt: 0
; llvm: 22.1.0
; origin: 'mask.ll: @f'
; evidence:
;   message: 'RegAllocFast.cpp:1177: bool {anonymous}::RegAllocFastImpl::useVirtReg(llvm::MachineInstr&, llvm::MachineOperand&, llvm::Register): Assertion `(!MO.isKill() || LRI->LastUse == &MI) && "Invalid kill flag"'' failed.'
;   also:
;     crash: 'Bad machine code: Using a killed virtual register COPY (aarch64)'
; ---

define <2 x i1> @f(<64 x i1> %a, ptr %b) {
  %v1 = bitcast <64 x i1> %a to <2 x i32>
  store <2 x i32> %v1, ptr %b, align 1
  ret <2 x i1> zeroinitializer
}
