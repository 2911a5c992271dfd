; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `EltSize * _ == EltTy.getSizeInBits() && "Converting bits to bytes lost precision"'' failed in LegalizerHelper'
; verdict: crash
; summary: Assertion `EltSize * _ == EltTy.getSizeInBits() && "Converting bits to bytes lost precision"' failed in LegalizerHelper
; note: vector.compress of <2 x i1> asserts
; relevance: ordinary
; check: crash
; cause: Assertion `EltSize * _ == EltTy.getSizeInBits() && "Converting bits to bytes lost precision"' failed in LegalizerHelper
; configuration:
;   target: aarch64
;   selector: global
;   opt: 0
; llvm: 22.1.0
; suspects: ['LegalizerHelper::getVectorElementPointer', 'LegalizerHelper::lowerVECTOR_COMPRESS', 'Legalizer::legalizeMachineFunction', pass 'Legalizer']
; evidence:
;   message: 'LegalizerHelper.cpp:4958: llvm::Register llvm::LegalizerHelper::getVectorElementPointer(llvm::Register, llvm::LLT, llvm::Register): Assertion `EltSize * 8 == EltTy.getSizeInBits() && "Converting bits to bytes lost precision"'' failed.'
; ---

declare <2 x i1> @llvm.experimental.vector.compress.v2i1(<2 x i1>, <2 x i1>, <2 x i1>)

define <2 x i1> @f(<2 x i1> %a) {
  %v1 = call <2 x i1> @llvm.experimental.vector.compress.v2i1(<2 x i1> %a, <2 x i1> %a, <2 x i1> %a)
  ret <2 x i1> %v1
}
