; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash x86_64 dag: Do not know how to widen the result of this operator! in DAGTypeLegalizer::WidenVectorResult [udiv.fix:vector]'
; verdict: crash
; summary: Do not know how to widen the result of this operator! in DAGTypeLegalizer::WidenVectorResult
; note: udiv.fix and its kin cannot widen a vector
; relevance: ordinary
; check: crash
; where: x86_64 dag
; cause: Do not know how to widen the result of this operator! in DAGTypeLegalizer::WidenVectorResult
; shape: ['udiv.fix:vector']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGTypeLegalizer::WidenVectorResult', expandReductions, 'CodeGenPrepare::optimizeCallInst', 'DAGTypeLegalizer::run', 'SelectionDAG::LegalizeTypes', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     WidenVectorResult #0: t6: v2i32 = udivfix t4, t4, Constant:i32<0>
;     LLVM ERROR: Do not know how to widen the result of this operator!
; ---

declare <2 x i32> @llvm.udiv.fix.v2i32(<2 x i32>, <2 x i32>, i32)

define <2 x i32> @f(<2 x i32> %a) {
  %v1 = call <2 x i32> @llvm.udiv.fix.v2i32(<2 x i32> %a, <2 x i32> %a, i32 0)
  ret <2 x i32> %v1
}
