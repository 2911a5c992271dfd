; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `isVector() && "Expected a vector type"'' failed in AArch64PreLegalizerCombinerImpl::runCustomAction'
; verdict: crash
; summary: Assertion `isVector() && "Expected a vector type"' failed in AArch64PreLegalizerCombinerImpl::runCustomAction
; note: reduce.add of a zero-extended <1 x i32> asserts
; relevance: unusual
; because: [llc does not pick GlobalISel for aarch64 at -O2]
; check: crash
; cause: Assertion `isVector() && "Expected a vector type"' failed in AArch64PreLegalizerCombinerImpl::runCustomAction
; configuration:
;   target: aarch64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; suspects: ['AArch64PreLegalizerCombinerImpl::runCustomAction', 'GIMatchTableExecutor::executeMatchTable', 'AArch64PreLegalizerCombinerImpl::tryCombineAll', pass 'AArch64PreLegalizerCombiner']
; evidence:
;   message: 'LowLevelType.h:172: constexpr bool llvm::LLT::isScalable() const: Assertion `isVector() && "Expected a vector type"'' failed.'
; ---

declare i64 @llvm.vector.reduce.add.v1i64(<1 x i64>)

define i64 @f(<1 x i32> %a) {
  %v1 = zext <1 x i32> %a to <1 x i64>
  %v2 = call i64 @llvm.vector.reduce.add.v1i64(<1 x i64> %v1)
  ret i64 %v2
}
