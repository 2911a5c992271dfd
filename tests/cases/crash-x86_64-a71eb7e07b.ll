; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash x86_64 dag: Do not know how to scalarize the result of this operator! in DAGTypeLegalizer::ScalarizeVectorResult [add:odd-vector]'
; verdict: crash
; summary: Do not know how to scalarize the result of this operator! in DAGTypeLegalizer::ScalarizeVectorResult
; note: add of <1 x i128> cannot be scalarized.
; relevance: ordinary
; because: [it also shows under x86_64 fast -O0]
; check: crash
; where: x86_64 dag
; cause: Do not know how to scalarize the result of this operator! in DAGTypeLegalizer::ScalarizeVectorResult
; shape: ['add:odd-vector']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGTypeLegalizer::ScalarizeVectorResult', 'DAGTypeLegalizer::run', 'SelectionDAG::LegalizeTypes', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     ScalarizeVectorResult #0: t22: v1i128 = X86ISD::VSHLI t6, TargetConstant:i8<1>
;     LLVM ERROR: Do not know how to scalarize the result of this operator!
; ---

define <1 x i128> @f(<1 x i128> %a) {
  %v1 = add <1 x i128> %a, %a
  ret <1 x i128> %v1
}
