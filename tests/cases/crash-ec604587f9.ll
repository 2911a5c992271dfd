; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `VT.getVectorElementType() == MVT::f32 && "Unexpected fpext"'' failed in combineFP_EXTEND'
; verdict: crash
; summary: Assertion `VT.getVectorElementType() == MVT::f32 && "Unexpected fpext"' failed in combineFP_EXTEND
; note: fpext from <2 x bfloat> to <2 x fp128> asserts.
; relevance: ordinary
; check: crash
; cause: Assertion `VT.getVectorElementType() == MVT::f32 && "Unexpected fpext"' failed in combineFP_EXTEND
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: [combineFP_EXTEND, 'DAGCombiner::combine', 'DAGCombiner::Run', pass 'SelectionDAGISel']
; evidence:
;   message: 'X86ISelLowering.cpp:61221: llvm::SDValue combineFP_EXTEND(llvm::SDNode*, llvm::SelectionDAG&, llvm::TargetLowering::DAGCombinerInfo&, const llvm::X86Subtarget&): Assertion `VT.getVectorElementType() == MVT::f32 && "Unexpected fpext"'' failed.'
; ---

define <2 x fp128> @f(<2 x bfloat> %a) {
  %v1 = fpext <2 x bfloat> %a to <2 x fp128>
  ret <2 x fp128> %v1
}
