; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+avx512cd -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `N1.getValueType().bitsLT(VT) && "Invalid anyext node, dst < src!"'' failed in DAGCombiner::visitBITCAST'
; verdict: crash
; summary: Assertion `N1.getValueType().bitsLT(VT) && "Invalid anyext node, dst < src!"' failed in DAGCombiner::visitBITCAST
; note: bitcast from <1 x i1> to i1 asserts.
; relevance: unusual
; because: [it is gone after default<O2>]
; check: crash
; cause: Assertion `N1.getValueType().bitsLT(VT) && "Invalid anyext node, dst < src!"' failed in DAGCombiner::visitBITCAST
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +avx512cd
; llvm: 22.1.0
; suspects: ['DAGCombiner::visitBITCAST', 'DAGCombiner::combine', 'DAGCombiner::Run', pass 'SelectionDAGISel']
; evidence:
;   message: 'SelectionDAG.cpp:6655: llvm::SDValue llvm::SelectionDAG::getNode(unsigned int, const llvm::SDLoc&, llvm::EVT, llvm::SDValue, llvm::SDNodeFlags): Assertion `N1.getValueType().bitsLT(VT) && "Invalid anyext node, dst < src!"'' failed.'
; ---

define i1 @f(<1 x i1> %a) {
  %v1 = bitcast <1 x i1> %a to i1
  ret i1 %v1
}
