; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `(SrcVT == MVT::v2i32 || SrcVT == MVT::v4i16 || SrcVT == MVT::v8i8 || SrcVT == MVT::i64) && "Unexpected VT!"'' failed in LowerBITCAST'
; verdict: crash
; summary: Assertion `(SrcVT == MVT::v2i32 || SrcVT == MVT::v4i16 || SrcVT == MVT::v8i8 || SrcVT == MVT::i64) && "Unexpected VT!"' failed in LowerBITCAST
; note: bitcast from <64 x i1> to <4 x half> asserts
; relevance: ordinary
; check: crash
; cause: Assertion `(SrcVT == MVT::v2i32 || SrcVT == MVT::v4i16 || SrcVT == MVT::v8i8 || SrcVT == MVT::i64) && "Unexpected VT!"' failed in LowerBITCAST
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: [LowerBITCAST, 'TargetLowering::LowerOperationWrapper', 'DAGTypeLegalizer::CustomLowerNode', pass 'SelectionDAGISel']
; evidence:
;   message: 'X86ISelLowering.cpp:32670: llvm::SDValue LowerBITCAST(llvm::SDValue, const llvm::X86Subtarget&, llvm::SelectionDAG&): Assertion `(SrcVT == MVT::v2i32 || SrcVT == MVT::v4i16 || SrcVT == MVT::v8i8 || SrcVT == MVT::i64) && "Unexpected VT!"'' failed.'
; ---

define <4 x half> @f(<64 x i1> %a) {
  %v1 = bitcast <64 x i1> %a to <4 x half>
  ret <4 x half> %v1
}
