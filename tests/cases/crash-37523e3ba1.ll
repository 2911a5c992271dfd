; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Cannot select AArch64ISD::NVCAST (aarch64)'
; verdict: crash
; summary: Cannot select AArch64ISD::NVCAST (aarch64)
; note: udiv.fix of a truncated <4 x i8> with 512-bit SVE leaves a cast that cannot be selected
; relevance: ordinary
; check: crash
; cause: Cannot select AArch64ISD::NVCAST (aarch64)
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: [isConstOrConstSplat, FoldBUILD_VECTOR, 'SelectionDAGISel::SelectCodeCommon', 'SelectionDAGISel::DoInstructionSelection', 'SelectionDAGISel::CodeGenAndEmitDAG', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     LLVM ERROR: Cannot select: t59: v4i32 = AArch64ISD::NVCAST t31
;       t31: nxv8i16 = bitcast t30
;         t30: nxv4i32 = AArch64ISD::UZP1 t29, t29
;           t29: nxv4i32 = bitcast t72
;             t72: nxv2i64 = AArch64ISD::SPLICE t69, t70, t71
;               t69: nxv2i1 = AArch64ISD::PTRUE TargetConstant:i32<2>
;               t70: nxv2i64 = insert_subvector undef:nxv2i64, t2, Constant:i64<0>
;                 t2: v2i64,ch = CopyFromReg t0, Register:v2i64 %0
;               t71: nxv2i64 = insert_subvector undef:nxv2i64, t4, Constant:i64<0>
;                 t4: v2i64,ch = CopyFromReg t0, Register:v2i64 %1
;           t29: nxv4i32 = bitcast t72
;             t72: nxv2i64 = AArch64ISD::SPLICE t69, t70, t71
;               t69: nxv2i1 = AArch64ISD::PTRUE TargetConstant:i32<2>
;               t70: nxv2i64 = insert_subvector undef:nxv2i64, t2, Constant:i64<0>
;                 t2: v2i64,ch = CopyFromReg t0, Register:v2i64 %0
;               t71: nxv2i64 = insert_subvector undef:nxv2i64, t4, Constant:i64<0>
;                 t4: v2i64,ch = CopyFromReg t0, Register:v2i64 %1
;     In function: iseldiff.0
; ---

declare <4 x i8> @llvm.udiv.fix.v4i8(<4 x i8>, <4 x i8>, i32)

define <4 x i8> @f(<4 x i64> %a) vscale_range(4,4) "target-features"="+sve2" {
  %v1 = trunc <4 x i64> %a to <4 x i8>
  %v2 = call <4 x i8> @llvm.udiv.fix.v4i8(<4 x i8> %v1, <4 x i8> %v1, i32 7)
  ret <4 x i8> %v2
}
