; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Cannot select strict_fp_round (aarch64)'
; verdict: crash
; summary: Cannot select strict_fp_round (aarch64)
; note: constrained.fptrunc of a 256-bit SVE vector cannot be selected.
; relevance: ordinary
; check: crash
; cause: Cannot select strict_fp_round (aarch64)
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['SelectionDAGISel::SelectCodeCommon', 'SelectionDAGISel::DoInstructionSelection', 'SelectionDAGISel::CodeGenAndEmitDAG', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     LLVM ERROR: Cannot select: t9: v8f16,ch = strict_fp_round t0, t21, TargetConstant:i64<0>
;       t21: v8f32 = extract_subvector t20, Constant:i64<0>
;         t20: nxv4f32 = AArch64ISD::SPLICE t15, t18, t19
;           t15: nxv4i1 = AArch64ISD::PTRUE TargetConstant:i32<4>
;           t18: nxv4f32 = insert_subvector undef:nxv4f32, t3, Constant:i64<0>
;             t3: v4f32 = bitcast t2
;               t2: v2i64,ch = CopyFromReg t0, Register:v2i64 %0
;           t19: nxv4f32 = insert_subvector undef:nxv4f32, t6, Constant:i64<0>
;             t6: v4f32 = bitcast t5
;               t5: v2i64,ch = CopyFromReg t0, Register:v2i64 %1
;     In function: iseldiff.0
; ---

declare <8 x half> @llvm.experimental.constrained.fptrunc.v8f16.v8f32(<8 x float>, metadata, metadata)

define <8 x half> @f(<8 x float> %a) strictfp vscale_range(2,16) "target-features"="+sve2" {
  %v1 = call <8 x half> @llvm.experimental.constrained.fptrunc.v8f16.v8f32(<8 x float> %a, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret <8 x half> %v1
}
