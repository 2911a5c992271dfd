; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+soft-float -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash x86_64 dag: Do not know how to scalarize the result of this operator! in DAGTypeLegalizer::ScalarizeVectorResult [+soft-float:cpu vector.match:mask]'
; verdict: crash
; summary: Do not know how to scalarize the result of this operator! in DAGTypeLegalizer::ScalarizeVectorResult
; note: vector.match of <2 x i1> cannot be scalarized.
; relevance: ordinary
; check: crash
; where: x86_64 dag
; cause: Do not know how to scalarize the result of this operator! in DAGTypeLegalizer::ScalarizeVectorResult
; shape: ['+soft-float:cpu', 'vector.match:mask']
; targets: [aarch64, x86_64]
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +soft-float
; llvm: 22.1.0
; suspects: ['DAGTypeLegalizer::ScalarizeVectorResult', 'DAGTypeLegalizer::run', 'SelectionDAG::LegalizeTypes', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     ScalarizeVectorResult #0: t47: v1i1 = splat_vector t7
;     LLVM ERROR: Do not know how to scalarize the result of this operator!
; ---

declare <2 x i1> @llvm.experimental.vector.match.v2i1.v2i1(<2 x i1>, <2 x i1>, <2 x i1>)

define <2 x i1> @f(<2 x i1> %a) {
  %v1 = call <2 x i1> @llvm.experimental.vector.match.v2i1.v2i1(<2 x i1> %a, <2 x i1> %a, <2 x i1> %a)
  ret <2 x i1> %v1
}
