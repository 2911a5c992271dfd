; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `isVector() && "cannot get element type of _ failed in LegalizerHelper::lowerVECTOR_COMPRESS'
; verdict: crash
; summary: Assertion `isVector() && "cannot get element type of _ failed in LegalizerHelper::lowerVECTOR_COMPRESS
; note: vector.compress of <1 x i32> asserts
; relevance: ordinary
; check: crash
; cause: Assertion `isVector() && "cannot get element type of _ failed in LegalizerHelper::lowerVECTOR_COMPRESS
; configuration:
;   target: aarch64
;   selector: global
;   opt: 0
; llvm: 22.1.0
; suspects: ['LegalizerHelper::lowerVECTOR_COMPRESS', 'Legalizer::legalizeMachineFunction', 'Legalizer::runOnMachineFunction', pass 'Legalizer']
; evidence:
;   message: 'LowLevelType.h:293: constexpr llvm::LLT llvm::LLT::getElementType() const: Assertion `isVector() && "cannot get element type of scalar/aggregate"'' failed.'
; ---

declare <1 x i32> @llvm.experimental.vector.compress.v1i32(<1 x i32>, <1 x i1>, <1 x i32>)

define <1 x i32> @f(<1 x i32> %a, <1 x i1> %b) {
  %v1 = call <1 x i32> @llvm.experimental.vector.compress.v1i32(<1 x i32> %a, <1 x i1> %b, <1 x i32> zeroinitializer)
  ret <1 x i32> %v1
}
