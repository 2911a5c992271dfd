; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `VT.isInteger() && "Cannot create FP integer constant!"'' failed in TargetLowering::expandVECTOR_COMPRESS'
; verdict: crash
; summary: Assertion `VT.isInteger() && "Cannot create FP integer constant!"' failed in TargetLowering::expandVECTOR_COMPRESS
; note: vector.compress of floats with a constant pass-through asserts
; relevance: ordinary
; check: crash
; cause: Assertion `VT.isInteger() && "Cannot create FP integer constant!"' failed in TargetLowering::expandVECTOR_COMPRESS
; targets: [aarch64, x86_64]
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['TargetLowering::expandVECTOR_COMPRESS', 'VectorLegalizer::LegalizeOp', 'SelectionDAG::LegalizeVectors', pass 'SelectionDAGISel']
; evidence:
;   message: 'SelectionDAG.cpp:1673: llvm::SDValue llvm::SelectionDAG::getConstant(const llvm::ConstantInt&, const llvm::SDLoc&, llvm::EVT, bool, bool): Assertion `VT.isInteger() && "Cannot create FP integer constant!"'' failed.'
; ---

declare <2 x float> @llvm.experimental.vector.compress.v2f32(<2 x float>, <2 x i1>, <2 x float>)

define <2 x float> @f(<2 x float> %a, <2 x i1> %b) {
  %v1 = call <2 x float> @llvm.experimental.vector.compress.v2f32(<2 x float> %a, <2 x i1> %b, <2 x float> zeroinitializer)
  ret <2 x float> %v1
}
