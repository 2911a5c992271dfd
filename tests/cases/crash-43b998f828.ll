; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `EltSize * _ == EltVT.getFixedSizeInBits() && "Converting bits to bytes lost precision"'' failed in TargetLowering'
; verdict: crash
; summary: Assertion `EltSize * _ == EltVT.getFixedSizeInBits() && "Converting bits to bytes lost precision"' failed in TargetLowering
; note: vector.compress of <32 x i1> asserts
; relevance: ordinary
; check: crash
; cause: Assertion `EltSize * _ == EltVT.getFixedSizeInBits() && "Converting bits to bytes lost precision"' failed in TargetLowering
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['TargetLowering::getVectorSubVecPointer', 'TargetLowering::getVectorElementPointer', 'TargetLowering::expandVECTOR_COMPRESS', pass 'SelectionDAGISel']
; evidence:
;   message: 'TargetLowering.cpp:10804: llvm::SDValue llvm::TargetLowering::getVectorSubVecPointer(llvm::SelectionDAG&, llvm::SDValue, llvm::EVT, llvm::EVT, llvm::SDValue, llvm::SDNodeFlags) const: Assertion `EltSize * 8 == EltVT.getFixedSizeInBits() && "Converting bits to bytes lost precision"'' failed.'
; ---

declare <32 x i1> @llvm.experimental.vector.compress.v32i1(<32 x i1>, <32 x i1>, <32 x i1>)

define <32 x i1> @f(<32 x i1> %a) {
  %v1 = call <32 x i1> @llvm.experimental.vector.compress.v32i1(<32 x i1> %a, <32 x i1> %a, <32 x i1> %a)
  ret <32 x i1> %v1
}
