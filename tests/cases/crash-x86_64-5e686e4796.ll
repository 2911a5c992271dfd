; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash x86_64 dag: Do not know how to scalarize this operator''s operand! in DAGTypeLegalizer::ScalarizeVectorOperand [vector.extract.last.active:odd-vector]'
; verdict: crash
; summary: Do not know how to scalarize this operator's operand! in DAGTypeLegalizer::ScalarizeVectorOperand
; note: extract.last.active of <1 x i32> cannot be scalarized
; relevance: ordinary
; check: crash
; where: x86_64 dag
; cause: Do not know how to scalarize this operator's operand! in DAGTypeLegalizer::ScalarizeVectorOperand
; shape: ['vector.extract.last.active:odd-vector']
; targets: [aarch64, x86_64]
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGTypeLegalizer::ScalarizeVectorOperand', FoldBUILD_VECTOR, 'DAGCombiner::visitVECREDUCE', 'DAGTypeLegalizer::run', 'SelectionDAG::LegalizeTypes', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     ScalarizeVectorOperand Op #0: t5: i64 = find_last_active t4
;     LLVM ERROR: Do not know how to scalarize this operator's operand!
; ---

declare i32 @llvm.experimental.vector.extract.last.active.v1i32(<1 x i32>, <1 x i1>, i32)

define i32 @f() {
  %v1 = call i32 @llvm.experimental.vector.extract.last.active.v1i32(<1 x i32> zeroinitializer, <1 x i1> <i1 true>, i32 0)
  ret i32 %v1
}
