; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Cannot select AArch64ISD::SETCC_MERGE_ZERO (aarch64)'
; verdict: crash
; summary: Cannot select AArch64ISD::SETCC_MERGE_ZERO (aarch64)
; note: scmp of <vscale x 2 x i1> cannot be selected
; relevance: ordinary
; check: crash
; cause: Cannot select AArch64ISD::SETCC_MERGE_ZERO (aarch64)
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['AArch64TargetLowering::LowerToPredicatedOp', 'AArch64TargetLowering::LowerVSETCC', 'SelectionDAGISel::SelectCodeCommon', 'SelectionDAGISel::DoInstructionSelection', 'SelectionDAGISel::CodeGenAndEmitDAG', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     LLVM ERROR: Cannot select: t25: nxv2i1 = AArch64ISD::SETCC_MERGE_ZERO t24, t2, t4, setlt:ch
;       t24: nxv2i1 = splat_vector Constant:i32<1>
;       t2: nxv2i1,ch = CopyFromReg t0, Register:nxv2i1 %0
;       t4: nxv2i1,ch = CopyFromReg t0, Register:nxv2i1 %1
;     In function: iseldiff.0
; ---

declare <vscale x 2 x i32> @llvm.scmp.nxv2i32.nxv2i1(<vscale x 2 x i1>, <vscale x 2 x i1>)

define <vscale x 2 x i32> @f(<vscale x 2 x i1> %a, <vscale x 2 x i1> %b) "target-features"="+sve" {
  %v1 = call <vscale x 2 x i32> @llvm.scmp.nxv2i32.nxv2i1(<vscale x 2 x i1> %a, <vscale x 2 x i1> %b)
  ret <vscale x 2 x i32> %v1
}
