; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash x86_64 dag: Do not know how to widen the result of this operator! in DAGTypeLegalizer::WidenVectorResult [vector.partial.reduce.add:vector]'
; verdict: crash
; summary: Do not know how to widen the result of this operator! in DAGTypeLegalizer::WidenVectorResult
; note: partial.reduce.add of <2 x i32> cannot be widened
; relevance: ordinary
; check: crash
; where: x86_64 dag
; cause: Do not know how to widen the result of this operator! in DAGTypeLegalizer::WidenVectorResult
; shape: ['vector.partial.reduce.add:vector']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGTypeLegalizer::WidenVectorResult', expandReductions, 'CodeGenPrepare::optimizeCallInst', 'DAGTypeLegalizer::run', 'SelectionDAG::LegalizeTypes', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     WidenVectorResult #0: t7: v2i32 = partial_reduce_umla t4, t4, t6
;     LLVM ERROR: Do not know how to widen the result of this operator!
; ---

declare <2 x i32> @llvm.experimental.vector.partial.reduce.add.v2i32.v2i32(<2 x i32>, <2 x i32>)

define <2 x i32> @f(<2 x i32> %a) {
  %v1 = call <2 x i32> @llvm.experimental.vector.partial.reduce.add.v2i32.v2i32(<2 x i32> %a, <2 x i32> %a)
  ret <2 x i32> %v1
}
