; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Cannot select bf16_to_fp (aarch64)'
; verdict: crash
; summary: Cannot select bf16_to_fp (aarch64)
; note: fpext from bfloat to fp128 cannot be selected
; relevance: ordinary
; check: crash
; cause: Cannot select bf16_to_fp (aarch64)
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['SelectionDAGLegalize::ExpandNode', 'DAGCombiner::visitFP16_TO_FP', 'SelectionDAGISel::SelectCodeCommon', 'SelectionDAGISel::DoInstructionSelection', 'SelectionDAGISel::CodeGenAndEmitDAG', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     LLVM ERROR: Cannot select: t7: f128 = bf16_to_fp t2
;       t2: bf16,ch = CopyFromReg t0, Register:bf16 %0
;     In function: iseldiff.0
; ---

define fp128 @f(bfloat %a) {
  %v1 = fpext bfloat %a to fp128
  ret fp128 %v1
}
