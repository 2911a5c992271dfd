; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash aarch64 dag: Do not know how to promote this operator! in DAGTypeLegalizer::PromoteIntegerResult [cttz.elts:mask]'
; verdict: crash
; summary: Do not know how to promote this operator! in DAGTypeLegalizer::PromoteIntegerResult
; note: cttz.elts to i8 cannot be promoted with SVE
; relevance: ordinary
; check: crash
; where: aarch64 dag
; cause: Do not know how to promote this operator! in DAGTypeLegalizer::PromoteIntegerResult
; shape: ['cttz.elts:mask']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGTypeLegalizer::PromoteIntegerResult', 'ComplexDeinterleaving::evaluateBasicBlock', 'SelectionDAGBuilder::visitTargetIntrinsic', 'DAGTypeLegalizer::run', 'SelectionDAG::LegalizeTypes', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     PromoteIntegerResult #0: t6: i8 = llvm.experimental.cttz.elts TargetConstant:i64<152>, t3, TargetConstant:i1<-1>
;     LLVM ERROR: Do not know how to promote this operator!
; ---

declare i8 @llvm.experimental.cttz.elts.i8.v2i1(<2 x i1>, i1)

define i8 @f(<2 x i1> %a) "target-features"="+sve" {
  %v1 = call i8 @llvm.experimental.cttz.elts.i8.v2i1(<2 x i1> %a, i1 true)
  ret i8 %v1
}
