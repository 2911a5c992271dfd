; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Cannot select strict_fminimum (aarch64)'
; verdict: crash
; summary: Cannot select strict_fminimum (aarch64)
; note: constrained.minimum of fp128 cannot be selected.
; relevance: ordinary
; check: crash
; cause: Cannot select strict_fminimum (aarch64)
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['SelectionDAGISel::SelectCodeCommon', 'SelectionDAGISel::DoInstructionSelection', 'SelectionDAGISel::CodeGenAndEmitDAG', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     LLVM ERROR: Cannot select: t3: f128,ch = strict_fminimum t0, t2, t2
;       t2: f128,ch = CopyFromReg t0, Register:f128 %0
;       t2: f128,ch = CopyFromReg t0, Register:f128 %0
;     In function: iseldiff.0
; ---

declare fp128 @llvm.experimental.constrained.minimum.f128(fp128, fp128, metadata)

define fp128 @f(fp128 %a) strictfp {
  %v1 = call fp128 @llvm.experimental.constrained.minimum.f128(fp128 %a, fp128 %a, metadata !"fpexcept.maytrap") strictfp
  ret fp128 %v1
}
