; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `ArgVT == MVT::i16'' failed in AArch64TargetLowering'
; verdict: crash
; summary: Assertion `ArgVT == MVT::i16' failed in AArch64TargetLowering
; note: bitcast from <2 x i8> to half asserts
; upstream: https://github.com/llvm/llvm-project/pull/178249
; relevance: ordinary
; check: crash
; cause: Assertion `ArgVT == MVT::i16' failed in AArch64TargetLowering
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['AArch64TargetLowering::LowerBITCAST', 'TargetLowering::LowerOperationWrapper', 'DAGTypeLegalizer::CustomLowerNode', pass 'SelectionDAGISel']
; evidence:
;   message: 'AArch64ISelLowering.cpp:5567: llvm::SDValue llvm::AArch64TargetLowering::LowerBITCAST(llvm::SDValue, llvm::SelectionDAG&) const: Assertion `ArgVT == MVT::i16'' failed.'
; ---

define half @f(<2 x i8> %a) {
  %v1 = bitcast <2 x i8> %a to half
  ret half %v1
}
