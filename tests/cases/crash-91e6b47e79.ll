; RUN: llc -mtriple=msp430 -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `llvm::isUIntN(BitWidth, val) && "Value is not an N-bit unsigned value"'' failed in EmitCMP'
; verdict: crash
; summary: Assertion `llvm::isUIntN(BitWidth, val) && "Value is not an N-bit unsigned value"' failed in EmitCMP
; note: On MSP430, an icmp sge of i8 with -1 fails an assertion that a constant fits its type.
; upstream: https://github.com/llvm/llvm-project/pull/195892
; relevance: ordinary
; check: crash
; cause: Assertion `llvm::isUIntN(BitWidth, val) && "Value is not an N-bit unsigned value"' failed in EmitCMP
; configuration:
;   target: msp430
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   message: 'APInt.h:127: llvm::APInt::APInt(unsigned int, uint64_t, bool, bool): Assertion `llvm::isUIntN(BitWidth, val) && "Value is not an N-bit unsigned value"'' failed.'
; ---

define i1 @f(i8 %a) {
  %v1 = icmp sge i8 %a, -1
  ret i1 %v1
}
