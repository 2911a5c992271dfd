; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `!EC.isScalar() && "invalid number of vector elements"'' failed in LegalizerHelper::lowerBitcast'
; verdict: crash
; summary: Assertion `!EC.isScalar() && "invalid number of vector elements"' failed in LegalizerHelper::lowerBitcast
; note: bitcast from <3 x i16> to <2 x i24> asserts
; upstream: https://github.com/llvm/llvm-project/issues/199333
; relevance: unusual
; because: [llc does not pick GlobalISel for aarch64 at -O2, 'it needs <2 x i24>, <3 x i16>']
; check: crash
; cause: Assertion `!EC.isScalar() && "invalid number of vector elements"' failed in LegalizerHelper::lowerBitcast
; configuration:
;   target: aarch64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; evidence:
;   message: 'LowLevelType.h:73: static constexpr llvm::LLT llvm::LLT::vector(llvm::ElementCount, llvm::LLT): Assertion `!EC.isScalar() && "invalid number of vector elements"'' failed.'
; ---

define <2 x i24> @f(<3 x i16> %a) {
  %v1 = bitcast <3 x i16> %a to <2 x i24>
  ret <2 x i24> %v1
}
