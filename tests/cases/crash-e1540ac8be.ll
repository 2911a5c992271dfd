; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Cannot select AArch64ISD::CLASTB_N (aarch64)'
; verdict: crash
; summary: Cannot select AArch64ISD::CLASTB_N (aarch64)
; note: extract.last.active of <vscale x 2 x float> cannot be selected
; relevance: ordinary
; check: crash
; cause: Cannot select AArch64ISD::CLASTB_N (aarch64)
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGCombiner::visitVECREDUCE', 'SelectionDAGISel::CannotYetSelect', 'SelectionDAGISel::SelectCodeCommon', 'SelectionDAGISel::DoInstructionSelection', 'SelectionDAGISel::CodeGenAndEmitDAG', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     LLVM ERROR: Cannot select: t28: f32 = AArch64ISD::CLASTB_N t6, t4, t2
;       t6: nxv2i1 = splat_vector Constant:i32<0>
;       t4: f32,ch = CopyFromReg t0, Register:f32 %1
;       t2: nxv2f32,ch = CopyFromReg t0, Register:nxv2f32 %0
;     In function: iseldiff.0
; ---

declare float @llvm.experimental.vector.extract.last.active.nxv2f32(<vscale x 2 x float>, <vscale x 2 x i1>, float)

define float @f(<vscale x 2 x float> %a, float %b) "target-features"="+sve" {
  %v1 = call float @llvm.experimental.vector.extract.last.active.nxv2f32(<vscale x 2 x float> %a, <vscale x 2 x i1> zeroinitializer, float %b)
  ret float %v1
}
