; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash aarch64 dag: Do not know how to widen the result of this operator! in DAGTypeLegalizer::WidenVectorResult [vector.interleave4:odd-vector]'
; verdict: crash
; summary: Do not know how to widen the result of this operator! in DAGTypeLegalizer::WidenVectorResult
; note: vector.interleave4 of <1 x i32> cannot be widened.
; relevance: ordinary
; check: crash
; where: aarch64 dag
; cause: Do not know how to widen the result of this operator! in DAGTypeLegalizer::WidenVectorResult
; shape: ['vector.interleave4:odd-vector']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGTypeLegalizer::WidenVectorResult', 'DAGTypeLegalizer::run', 'SelectionDAG::LegalizeTypes', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     WidenVectorResult #0: t5: v1i32,v1i32,v1i32,v1i32 = vector_interleave t4, t4, t4, t4
;     LLVM ERROR: Do not know how to widen the result of this operator!
; ---

declare <4 x i32> @llvm.vector.interleave4.v4i32(<1 x i32>, <1 x i32>, <1 x i32>, <1 x i32>)

define <4 x i32> @f(<1 x i32> %a) {
  %v1 = call <4 x i32> @llvm.vector.interleave4.v4i32(<1 x i32> %a, <1 x i32> %a, <1 x i32> %a, <1 x i32> %a)
  ret <4 x i32> %v1
}
