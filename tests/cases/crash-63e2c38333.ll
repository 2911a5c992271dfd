; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `Lo.getValueType().getVectorElementType() == Op.getValueType().getVectorElementType() && Lo.getValueType().getVectorElementCount() * _ == Op.getValueType().getVectorElementCount() && Hi.getValueType() == Lo.getValueType() && "Invalid type for split vector"'' failed in DAGTypeLegalizer'
; verdict: crash
; summary: Assertion `Lo.getValueType().getVectorElementType() == Op.getValueType().getVectorElementType() && Lo.getValueType().getVectorElementCount() * _ == Op.getValueType().getVectorElementCount() && Hi.getValueType() == Lo.getValueType() && "Invalid type for split vector"' failed in DAGTypeLegalizer
; note: frexp of <8 x half> asserts where its exponents are split
; relevance: ordinary
; check: crash
; cause: Assertion `Lo.getValueType().getVectorElementType() == Op.getValueType().getVectorElementType() && Lo.getValueType().getVectorElementCount() * _ == Op.getValueType().getVectorElementCount() && Hi.getValueType() == Lo.getValueType() && "Invalid type for split vector"' failed in DAGTypeLegalizer
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGTypeLegalizer::SetSplitVector', 'DAGTypeLegalizer::SplitVectorResult', 'DAGTypeLegalizer::run', pass 'SelectionDAGISel']
; evidence:
;   message: 'LegalizeTypes.cpp:847: void llvm::DAGTypeLegalizer::SetSplitVector(llvm::SDValue, llvm::SDValue, llvm::SDValue): Assertion `Lo.getValueType().getVectorElementType() == Op.getValueType().getVectorElementType() && Lo.getValueType().getVectorElementCount() * 2 == Op.getValueType().getVectorElementCount() && Hi.getValueType() == Lo.getValueType() && "Invalid type for split vector"'' failed.'
; ---

declare { <8 x half>, <8 x i32> } @llvm.frexp.v8f16.v8i32(<8 x half>)

define { <8 x half>, <8 x i32> } @f(<8 x half> %a) {
  %v1 = call { <8 x half>, <8 x i32> } @llvm.frexp.v8f16.v8i32(<8 x half> %a)
  ret { <8 x half>, <8 x i32> } %v1
}
