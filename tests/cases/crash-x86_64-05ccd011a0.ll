; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+soft-float -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash x86_64 dag: Do not know how to soften the result of this operator! in DAGTypeLegalizer::SoftenFloatResult [+soft-float:cpu experimental.constrained.maximum:float]'
; verdict: crash
; summary: Do not know how to soften the result of this operator! in DAGTypeLegalizer::SoftenFloatResult
; note: constrained.maximum cannot be softened
; relevance: ordinary
; check: crash
; where: x86_64 dag
; cause: Do not know how to soften the result of this operator! in DAGTypeLegalizer::SoftenFloatResult
; shape: ['+soft-float:cpu', 'experimental.constrained.maximum:float']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +soft-float
; llvm: 22.1.0
; suspects: ['DAGTypeLegalizer::SoftenFloatResult', 'CodeGenPrepare::optimizeCallInst', expandReductions, 'DAGTypeLegalizer::run', 'SelectionDAG::LegalizeTypes', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     SoftenFloatResult #0: t4: f32,ch = strict_fmaximum nofpexcept t0, t3, t3
;     LLVM ERROR: Do not know how to soften the result of this operator!
; ---

declare float @llvm.experimental.constrained.maximum.f32(float, float, metadata)

define float @f(float %a) strictfp {
  %v1 = call float @llvm.experimental.constrained.maximum.f32(float %a, float %a, metadata !"fpexcept.ignore") strictfp
  ret float %v1
}
