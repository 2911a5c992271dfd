; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `Reg >= X86::FP0 && Reg <= X86::FP6 && "Expected FP register!"'' failed in getFPReg #a57d'
; verdict: crash
; summary: Assertion `Reg >= X86::FP0 && Reg <= X86::FP6 && "Expected FP register!"' failed in getFPReg
; note: An x86_fp80 parameter under x86_vectorcallcc asserts.
; relevance: ordinary
; check: crash
; cause: Assertion `Reg >= X86::FP0 && Reg <= X86::FP6 && "Expected FP register!"' failed in getFPReg
; variant: a57d
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['FPS::handleSpecialFP', 'FPS::processBasicBlock', 'FPS::run', pass 'X86FPStackifier']
; evidence:
;   message: 'X86FloatingPoint.cpp:326: unsigned int getFPReg(const llvm::MachineOperand&): Assertion `Reg >= X86::FP0 && Reg <= X86::FP6 && "Expected FP register!"'' failed.'
; ---

define x86_vectorcallcc void @f(x86_fp80 %a, ptr %b) {
  store x86_fp80 %a, ptr %b, align 16
  ret void
}
