; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `Reg >= X86::FP0 && Reg <= X86::FP6 && "Expected FP register!"'' failed in getFPReg'
; verdict: crash
; summary: Assertion `Reg >= X86::FP0 && Reg <= X86::FP6 && "Expected FP register!"' failed in getFPReg
; note: Returning a <3 x double> asserts
; relevance: experimental
; because: [llc does not pick GlobalISel for x86_64, it needs <3 x double>]
; check: crash
; cause: Assertion `Reg >= X86::FP0 && Reg <= X86::FP6 && "Expected FP register!"' failed in getFPReg
; configuration:
;   target: x86_64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; evidence:
;   message: 'X86FloatingPoint.cpp:326: unsigned int getFPReg(const llvm::MachineOperand&): Assertion `Reg >= X86::FP0 && Reg <= X86::FP6 && "Expected FP register!"'' failed.'
; ---

define <3 x double> @f(<3 x double> %a) {
  ret <3 x double> %a
}
