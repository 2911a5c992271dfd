; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `Result.getValueType() == TLI.getTypeToTransformTo(*DAG.getContext(), Op.getValueType()) && "Invalid type for widened vector"'' failed in DAGTypeLegalizer'
; verdict: crash
; summary: Assertion `Result.getValueType() == TLI.getTypeToTransformTo(*DAG.getContext(), Op.getValueType()) && "Invalid type for widened vector"' failed in DAGTypeLegalizer
; note: frexp of <2 x double> asserts
; upstream: https://github.com/llvm/llvm-project/issues/224127
; relevance: ordinary
; check: crash
; cause: Assertion `Result.getValueType() == TLI.getTypeToTransformTo(*DAG.getContext(), Op.getValueType()) && "Invalid type for widened vector"' failed in DAGTypeLegalizer
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGTypeLegalizer::SetWidenedVector', 'DAGTypeLegalizer::WidenVectorResult', 'DAGTypeLegalizer::run', pass 'SelectionDAGISel']
; evidence:
;   message: 'LegalizeTypes.cpp:865: void llvm::DAGTypeLegalizer::SetWidenedVector(llvm::SDValue, llvm::SDValue): Assertion `Result.getValueType() == TLI.getTypeToTransformTo(*DAG.getContext(), Op.getValueType()) && "Invalid type for widened vector"'' failed.'
; ---

declare { <2 x double>, <2 x i32> } @llvm.frexp.v2f64.v2i32(<2 x double>)

define { <2 x double>, <2 x i32> } @f(<2 x double> %a) {
  %v1 = call { <2 x double>, <2 x i32> } @llvm.frexp.v2f64.v2i32(<2 x double> %a)
  ret { <2 x double>, <2 x i32> } %v1
}
