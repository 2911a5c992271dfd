; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `getActiveBits() <= _ && "Too many bits for uint64_t"'' failed in CombinerHelper::matchShiftImmedChain'
; verdict: crash
; summary: Assertion `getActiveBits() <= _ && "Too many bits for uint64_t"' failed in CombinerHelper::matchShiftImmedChain
; note: ashr of i128 by an amount of more than 64 bits, after another shift, asserts
; relevance: unusual
; because: [llc does not pick GlobalISel for aarch64 at -O2, it needs undef or poison]
; check: crash
; cause: Assertion `getActiveBits() <= _ && "Too many bits for uint64_t"' failed in CombinerHelper::matchShiftImmedChain
; configuration:
;   target: aarch64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; evidence:
;   message: 'APInt.h:1544: uint64_t llvm::APInt::getZExtValue() const: Assertion `getActiveBits() <= 64 && "Too many bits for uint64_t"'' failed.'
; ---

define i128 @f(i128 %a) {
  %v1 = ashr i128 %a, 0
  %v2 = ashr i128 %v1, 77371252455336267181195263
  ret i128 %v2
}
