; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash x86_64 dag: Do not know how to soft promote this operator''s operand! in DAGTypeLegalizer::SoftPromoteHalfOperand [experimental.constrained.fcmps:bfloat]'
; verdict: crash
; summary: Do not know how to soft promote this operator's operand! in DAGTypeLegalizer::SoftPromoteHalfOperand
; note: constrained.fcmps of bfloat cannot be soft-promoted.
; relevance: ordinary
; check: crash
; where: x86_64 dag
; cause: Do not know how to soft promote this operator's operand! in DAGTypeLegalizer::SoftPromoteHalfOperand
; shape: ['experimental.constrained.fcmps:bfloat']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGTypeLegalizer::SoftPromoteHalfOperand', 'DAGTypeLegalizer::run', 'SelectionDAG::LegalizeTypes', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     SoftPromoteHalfOperand Op #1: t12: i8,ch = strict_fsetccs t0, t3, t3, seto:ch
;     LLVM ERROR: Do not know how to soft promote this operator's operand!
; ---

declare i1 @llvm.experimental.constrained.fcmps.bf16(bfloat, bfloat, metadata, metadata)

define i1 @f(bfloat %a) strictfp {
  %v1 = call i1 @llvm.experimental.constrained.fcmps.bf16(bfloat %a, bfloat %a, metadata !"ord", metadata !"fpexcept.strict") strictfp
  ret i1 %v1
}
