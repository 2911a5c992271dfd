; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash x86_64 dag: Do not know how to soft promote this operator''s result! in DAGTypeLegalizer::SoftPromoteHalfResult [experimental.constrained.fsub:bfloat]'
; verdict: crash
; summary: Do not know how to soft promote this operator's result! in DAGTypeLegalizer::SoftPromoteHalfResult
; note: Constrained arithmetic on a soft-promoted bfloat or half aborts
; upstream: https://github.com/llvm/llvm-project/pull/173666
; relevance: ordinary
; check: crash
; where: x86_64 dag
; cause: Do not know how to soft promote this operator's result! in DAGTypeLegalizer::SoftPromoteHalfResult
; shape: ['experimental.constrained.fsub:bfloat']
; targets: [aarch64, x86_64]
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGTypeLegalizer::SoftPromoteHalfResult', expandReductions, 'CodeGenPrepare::optimizeCallInst', 'DAGTypeLegalizer::run', 'SelectionDAG::LegalizeTypes', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     SoftPromoteHalfResult #0: t4: bf16,ch = strict_fsub nofpexcept t0, t3, t3
;     LLVM ERROR: Do not know how to soft promote this operator's result!
; ---

declare bfloat @llvm.experimental.constrained.fsub.bf16(bfloat, bfloat, metadata, metadata)

define bfloat @f(bfloat %a) strictfp {
  %v1 = tail call bfloat @llvm.experimental.constrained.fsub.bf16(bfloat %a, bfloat %a, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  ret bfloat %v1
}
