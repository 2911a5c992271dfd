; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Cannot select strict_fmaximum (x86_64)'
; verdict: crash
; summary: Cannot select strict_fmaximum (x86_64)
; note: constrained.maximum and constrained.minimum cannot be selected
; relevance: ordinary
; check: crash
; cause: Cannot select strict_fmaximum (x86_64)
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['CodeGenPrepare::optimizeCallInst', expandReductions, 'SelectionDAGISel::SelectCodeCommon', 'X86DAGToDAGISel::Select', 'SelectionDAGISel::DoInstructionSelection', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     LLVM ERROR: Cannot select: t3: f32,ch = strict_fmaximum nofpexcept t0, t2, t2
;       t2: f32,ch = CopyFromReg t0, Register:f32 %0
;       t2: f32,ch = CopyFromReg t0, Register:f32 %0
;     In function: iseldiff.0
; ---

declare float @llvm.experimental.constrained.maximum.f32(float, float, metadata)

define float @f(float %a) strictfp {
  %v1 = call float @llvm.experimental.constrained.maximum.f32(float %a, float %a, metadata !"fpexcept.ignore") strictfp
  ret float %v1
}
