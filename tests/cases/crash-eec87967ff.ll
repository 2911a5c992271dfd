; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `(PartEVT.getVectorElementCount().getKnownMinValue() > ValueVT.getVectorElementCount().getKnownMinValue()) && (PartEVT.getVectorElementCount().isScalable() == ValueVT.getVectorElementCount().isScalable()) && "Cannot narrow, it would be a lossy transformation"'' failed in getCopyFromPartsVector'
; verdict: crash
; summary: Assertion `(PartEVT.getVectorElementCount().getKnownMinValue() > ValueVT.getVectorElementCount().getKnownMinValue()) && (PartEVT.getVectorElementCount().isScalable() == ValueVT.getVectorElementCount().isScalable()) && "Cannot narrow, it would be a lossy transformation"' failed in getCopyFromPartsVector
; note: A <3 x float> parameter after an array of them asserts.
; relevance: unusual
; because: ['it needs <3 x float>, [5 x <3 x float>]']
; check: crash
; cause: Assertion `(PartEVT.getVectorElementCount().getKnownMinValue() > ValueVT.getVectorElementCount().getKnownMinValue()) && (PartEVT.getVectorElementCount().isScalable() == ValueVT.getVectorElementCount().isScalable()) && "Cannot narrow, it would be a lossy transformation"' failed in getCopyFromPartsVector
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: [getCopyFromParts, 'SelectionDAGISel::LowerArguments', 'SelectionDAGISel::SelectAllBasicBlocks', pass 'SelectionDAGISel']
; evidence:
;   message: 'SelectionDAGBuilder.cpp:423: llvm::SDValue getCopyFromPartsVector(llvm::SelectionDAG&, const llvm::SDLoc&, const llvm::SDValue*, unsigned int, llvm::MVT, llvm::EVT, const llvm::Value*, llvm::SDValue, std::optional<unsigned int>): Assertion `(PartEVT.getVectorElementCount().getKnownMinValue() > ValueVT.getVectorElementCount().getKnownMinValue()) && (PartEVT.getVectorElementCount().isScalable() == ValueVT.getVectorElementCount().isScalable()) && "Cannot narrow, it would be a lossy transformation"'' failed.'
; ---

define <3 x float> @f(<4 x float> %a, <4 x float> %b, <4 x float> %c, [5 x <3 x float>] %d, <3 x float> %e) {
  ret <3 x float> %e
}
