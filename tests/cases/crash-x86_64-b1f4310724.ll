; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash x86_64 dag: Do not know how to scalarize the result of this operator! in DAGTypeLegalizer::ScalarizeVectorResult [vector.partial.reduce.add:odd-vector]'
; verdict: crash
; summary: Do not know how to scalarize the result of this operator! in DAGTypeLegalizer::ScalarizeVectorResult
; note: partial.reduce.add to <1 x i32> cannot be scalarized.
; relevance: ordinary
; check: crash
; where: x86_64 dag
; cause: Do not know how to scalarize the result of this operator! in DAGTypeLegalizer::ScalarizeVectorResult
; shape: ['vector.partial.reduce.add:odd-vector']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGTypeLegalizer::ScalarizeVectorResult', 'DAGTypeLegalizer::run', 'SelectionDAG::LegalizeTypes', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     ScalarizeVectorResult #0: t9: v1i32 = partial_reduce_umla t6, t4, t8
;     LLVM ERROR: Do not know how to scalarize the result of this operator!
; ---

declare <1 x i32> @llvm.experimental.vector.partial.reduce.add.v1i32.v2i32(<1 x i32>, <2 x i32>)

define <1 x i32> @f(<2 x i32> %a) {
  %v1 = call <1 x i32> @llvm.experimental.vector.partial.reduce.add.v1i32.v2i32(<1 x i32> zeroinitializer, <2 x i32> %a)
  ret <1 x i32> %v1
}
