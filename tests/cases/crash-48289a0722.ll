; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `isVector() && "Expected a vector type"'' failed in IRTranslator::translateVectorDeinterleave2Intrinsic'
; verdict: crash
; summary: Assertion `isVector() && "Expected a vector type"' failed in IRTranslator::translateVectorDeinterleave2Intrinsic
; note: vector.deinterleave2 of <2 x i32> asserts
; upstream: https://github.com/llvm/llvm-project/issues/214713
; relevance: ordinary
; check: crash
; cause: Assertion `isVector() && "Expected a vector type"' failed in IRTranslator::translateVectorDeinterleave2Intrinsic
; configuration:
;   target: aarch64
;   selector: global
;   opt: 0
; llvm: 22.1.0
; suspects: ['IRTranslator::translateVectorDeinterleave2Intrinsic', 'IRTranslator::translateCall', 'IRTranslator::runOnMachineFunction', pass 'IRTranslator']
; evidence:
;   message: 'LowLevelType.h:172: constexpr bool llvm::LLT::isScalable() const: Assertion `isVector() && "Expected a vector type"'' failed.'
; ---

declare { <1 x i32>, <1 x i32> } @llvm.experimental.vector.deinterleave2.v2i32(<2 x i32>)

define { <1 x i32>, <1 x i32> } @f(<2 x i32> %a) {
  %v1 = call { <1 x i32>, <1 x i32> } @llvm.experimental.vector.deinterleave2.v2i32(<2 x i32> %a)
  ret { <1 x i32>, <1 x i32> } %v1
}
