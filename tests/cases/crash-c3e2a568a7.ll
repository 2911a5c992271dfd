; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `llvm::isUIntN(BitWidth, val) && "Value is not an N-bit unsigned value"'' failed in DAGCombiner::visitSDIVLike'
; verdict: crash
; summary: Assertion `llvm::isUIntN(BitWidth, val) && "Value is not an N-bit unsigned value"' failed in DAGCombiner::visitSDIVLike
; note: An srem of i256 by 2 fails an assertion that a constant fits its type.
; relevance: unusual
; because: [it needs i256]
; check: crash
; cause: Assertion `llvm::isUIntN(BitWidth, val) && "Value is not an N-bit unsigned value"' failed in DAGCombiner::visitSDIVLike
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   message: 'APInt.h:127: llvm::APInt::APInt(unsigned int, uint64_t, bool, bool): Assertion `llvm::isUIntN(BitWidth, val) && "Value is not an N-bit unsigned value"'' failed.'
; ---

define i256 @f(i256 %a) {
  %v1 = srem i256 %a, 2
  ret i256 %v1
}
