; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash x86_64 dag: Do not know how to expand the result of this operator! in DAGTypeLegalizer::ExpandIntegerResult [experimental.constrained.fcmp:fp128]'
; verdict: crash
; summary: Do not know how to expand the result of this operator! in DAGTypeLegalizer::ExpandIntegerResult
; note: constrained.fcmp of <2 x fp128> cannot be expanded.
; relevance: ordinary
; check: crash
; where: x86_64 dag
; cause: Do not know how to expand the result of this operator! in DAGTypeLegalizer::ExpandIntegerResult
; shape: ['experimental.constrained.fcmp:fp128']
; targets: [aarch64, x86_64]
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGTypeLegalizer::ExpandIntegerResult', 'DAGTypeLegalizer::run', 'SelectionDAG::LegalizeTypes', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     ExpandIntegerResult #0: t23: i128,ch = strict_fsetcc t0, t4, t4, setugt:ch
;     LLVM ERROR: Do not know how to expand the result of this operator!
; ---

declare <2 x i1> @llvm.experimental.constrained.fcmp.v2f128(<2 x fp128>, <2 x fp128>, metadata, metadata)

define <2 x i1> @f(<2 x fp128> %a) strictfp {
  %v1 = call <2 x i1> @llvm.experimental.constrained.fcmp.v2f128(<2 x fp128> %a, <2 x fp128> %a, metadata !"ugt", metadata !"fpexcept.strict") strictfp
  ret <2 x i1> %v1
}
