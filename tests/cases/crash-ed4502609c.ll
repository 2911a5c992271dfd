; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Cannot select masked_store (aarch64) #2a19'
; verdict: crash
; summary: Cannot select masked_store (aarch64)
; note: A select that is stored back !nontemporal becomes a masked store that cannot be selected.
; relevance: ordinary
; check: crash
; cause: Cannot select masked_store (aarch64)
; variant: 2a19
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['SelectionDAGISel::SelectCodeCommon', 'SelectionDAGISel::DoInstructionSelection', 'SelectionDAGISel::CodeGenAndEmitDAG', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     LLVM ERROR: Cannot select: t59: ch = masked_store<(non-temporal store (s256) into %ir.c, align 1)> t0, t61, t10, undef:i64, t58
;       t61: nxv2f64 = bitcast t67
;         t67: nxv2i64 = AArch64ISD::SPLICE t64, t65, t66
;           t64: nxv2i1 = AArch64ISD::PTRUE TargetConstant:i32<2>
;           t65: nxv2i64 = insert_subvector undef:nxv2i64, t4, Constant:i64<0>
;             t4: v2i64,ch = CopyFromReg t0, Register:v2i64 %1
;           t66: nxv2i64 = insert_subvector undef:nxv2i64, t7, Constant:i64<0>
;             t7: v2i64,ch = CopyFromReg t0, Register:v2i64 %2
;       t10: i64,ch = CopyFromReg t0, Register:i64 %3
;       t58: nxv2i1 = AArch64ISD::SETCC_MERGE_ZERO t37, t44, t56, setne:ch
;         t37: nxv2i1 = splat_vector Constant:i32<1>
;         t44: nxv2i64 = AArch64ISD::SRA_PRED t37, t41, t47
;           t37: nxv2i1 = splat_vector Constant:i32<1>
;           t41: nxv2i64 = AArch64ISD::SHL_PRED t37, t30, t47
;             t37: nxv2i1 = splat_vector Constant:i32<1>
;             t30: nxv2i64 = AArch64ISD::UUNPKLO t29
;               t29: nxv4i32 = AArch64ISD::UUNPKLO t28
;                 t28: nxv8i16 = insert_subvector undef:nxv8i16, t2, Constant:i64<0>
;                   t2: v4i16,ch = CopyFromReg t0, Register:v4i16 %0
;             t47: nxv2i64 = splat_vector Constant:i64<63>
; ---

define void @f(<4 x i1> %a, <4 x double> %b, ptr %c) vscale_range(2,2) "target-features"="+sve2" {
  %v1 = load <4 x double>, ptr %c, align 32
  %v2 = select <4 x i1> %a, <4 x double> %b, <4 x double> %v1
  store <4 x double> %v2, ptr %c, align 1, !nontemporal !{i32 1}
  ret void
}
