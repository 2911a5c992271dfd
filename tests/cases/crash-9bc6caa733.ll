; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `isVector() && "cannot get element type of _ failed in IRTranslator::translateKnownIntrinsic'
; verdict: crash
; summary: Assertion `isVector() && "cannot get element type of _ failed in IRTranslator::translateKnownIntrinsic
; note: stepvector of <1 x i32> asserts
; relevance: experimental
; because: [llc does not pick GlobalISel for x86_64]
; check: crash
; cause: Assertion `isVector() && "cannot get element type of _ failed in IRTranslator::translateKnownIntrinsic
; configuration:
;   target: x86_64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; suspects: ['IRTranslator::translateKnownIntrinsic', 'IRTranslator::translateCall', 'IRTranslator::runOnMachineFunction', pass 'IRTranslator']
; evidence:
;   message: 'LowLevelType.h:293: constexpr llvm::LLT llvm::LLT::getElementType() const: Assertion `isVector() && "cannot get element type of scalar/aggregate"'' failed.'
; ---

declare <1 x i32> @llvm.experimental.stepvector.v1i32()

define <1 x i32> @f() {
  %v1 = call <1 x i32> @llvm.experimental.stepvector.v1i32()
  ret <1 x i32> %v1
}
