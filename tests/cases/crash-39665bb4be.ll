; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+avx512f -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `(VT.isScalableVector() != N1VT.isScalableVector() || VT.getVectorMinNumElements() <= N1VT.getVectorMinNumElements()) && "Extract subvector must be from larger vector to smaller vector!"'' failed in combineExtractVectorElt'
; verdict: crash
; summary: Assertion `(VT.isScalableVector() != N1VT.isScalableVector() || VT.getVectorMinNumElements() <= N1VT.getVectorMinNumElements()) && "Extract subvector must be from larger vector to smaller vector!"' failed in combineExtractVectorElt
; note: bitcast from <2 x i1> to <1 x i2> asserts.
; relevance: unusual
; because: [it needs <1 x i2>]
; check: crash
; cause: Assertion `(VT.isScalableVector() != N1VT.isScalableVector() || VT.getVectorMinNumElements() <= N1VT.getVectorMinNumElements()) && "Extract subvector must be from larger vector to smaller vector!"' failed in combineExtractVectorElt
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +avx512f
; llvm: 22.1.0
; suspects: [combineExtractVectorElt, 'DAGCombiner::combine', 'DAGCombiner::Run', pass 'SelectionDAGISel']
; evidence:
;   message: 'SelectionDAG.cpp:8043: llvm::SDValue llvm::SelectionDAG::getNode(unsigned int, const llvm::SDLoc&, llvm::EVT, llvm::SDValue, llvm::SDValue, llvm::SDNodeFlags): Assertion `(VT.isScalableVector() != N1VT.isScalableVector() || VT.getVectorMinNumElements() <= N1VT.getVectorMinNumElements()) && "Extract subvector must be from larger vector to smaller vector!"'' failed.'
; ---

define <1 x i2> @f(<2 x i1> %a) {
  %v1 = bitcast <2 x i1> %a to <1 x i2>
  ret <1 x i2> %v1
}
