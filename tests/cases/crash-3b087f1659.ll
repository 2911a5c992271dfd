; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O3 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `getActiveBits() <= _ && "Too many bits for uint64_t"'' failed in SelectOptimizeImpl::collectSelectGroups'
; verdict: crash
; summary: Assertion `getActiveBits() <= _ && "Too many bits for uint64_t"' failed in SelectOptimizeImpl::collectSelectGroups
; note: At -O3, an lshr of i128 by -1 fails an assertion that a constant fits in 64 bits.
; relevance: unusual
; because: [it needs undef or poison]
; check: crash
; cause: Assertion `getActiveBits() <= _ && "Too many bits for uint64_t"' failed in SelectOptimizeImpl::collectSelectGroups
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 3
; llvm: 22.1.0
; evidence:
;   message: 'APInt.h:1544: uint64_t llvm::APInt::getZExtValue() const: Assertion `getActiveBits() <= 64 && "Too many bits for uint64_t"'' failed.'
; ---

define i128 @f(i128 %a) {
  %v1 = lshr i128 %a, -1
  ret i128 %v1
}
