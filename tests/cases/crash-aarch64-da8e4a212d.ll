; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash aarch64 dag: Do not know how to split this operator''s operand! in DAGTypeLegalizer::SplitVectorOperand [vector.extract.last.active:vector]'
; verdict: crash
; summary: Do not know how to split this operator's operand! in DAGTypeLegalizer::SplitVectorOperand
; note: extract.last.active of <32 x i32> cannot be split
; upstream: https://github.com/llvm/llvm-project/issues/180212
; relevance: ordinary
; check: crash
; where: aarch64 dag
; cause: Do not know how to split this operator's operand! in DAGTypeLegalizer::SplitVectorOperand
; shape: ['vector.extract.last.active:vector']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGTypeLegalizer::SplitVectorOperand', getCopyFromParts, foldCONCAT_VECTORS, 'DAGTypeLegalizer::run', 'SelectionDAG::LegalizeTypes', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     SplitVectorOperand Op #0: t22: i64 = find_last_active t21
;     LLVM ERROR: Do not know how to split this operator's operand!
; ---

declare i32 @llvm.experimental.vector.extract.last.active.v32i32(<32 x i32>, <32 x i1>, i32)

define i32 @f(<32 x i32> %a, i32 %b) {
  %v1 = call i32 @llvm.experimental.vector.extract.last.active.v32i32(<32 x i32> %a, <32 x i1> zeroinitializer, i32 %b)
  ret i32 %v1
}
