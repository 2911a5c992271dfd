; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `(EltTy == MVT::i8 || EltTy == MVT::i16 || EltTy == MVT::i32) && "Sign extending from an invalid type"'' failed in performSignExtendInRegCombine'
; verdict: crash
; summary: Assertion `(EltTy == MVT::i8 || EltTy == MVT::i16 || EltTy == MVT::i32) && "Sign extending from an invalid type"' failed in performSignExtendInRegCombine
; note: sext of a trunc to <vscale x 16 x i1> asserts.
; relevance: ordinary
; check: crash
; cause: Assertion `(EltTy == MVT::i8 || EltTy == MVT::i16 || EltTy == MVT::i32) && "Sign extending from an invalid type"' failed in performSignExtendInRegCombine
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: [performSignExtendInRegCombine, 'DAGCombiner::combine', 'DAGCombiner::Run', pass 'SelectionDAGISel']
; evidence:
;   message: 'AArch64ISelLowering.cpp:27663: llvm::SDValue performSignExtendInRegCombine(llvm::SDNode*, llvm::TargetLowering::DAGCombinerInfo&, llvm::SelectionDAG&): Assertion `(EltTy == MVT::i8 || EltTy == MVT::i16 || EltTy == MVT::i32) && "Sign extending from an invalid type"'' failed.'
; ---

define <vscale x 16 x i32> @f(<vscale x 16 x i8> %a) "target-features"="+sve" {
  %v1 = trunc <vscale x 16 x i8> %a to <vscale x 16 x i1>
  %v2 = sext <vscale x 16 x i1> %v1 to <vscale x 16 x i32>
  ret <vscale x 16 x i32> %v2
}
