; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -mattr=+sve2,+bf16 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Cannot select masked_store (aarch64)'
; verdict: crash
; summary: Cannot select masked_store (aarch64)
; note: masked.store of <8 x bfloat> with SVE cannot be selected.
; relevance: ordinary
; check: crash
; cause: Cannot select masked_store (aarch64)
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
;   features: +sve2,+bf16
; llvm: 22.1.0
; suspects: ['SelectionDAGISel::SelectCodeCommon', 'SelectionDAGISel::DoInstructionSelection', 'SelectionDAGISel::CodeGenAndEmitDAG', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     LLVM ERROR: Cannot select: t9: ch = masked_store<(store unknown-size into %ir.b, align 1)> t0, t2, t4, undef:i64, t23
;       t2: v8bf16,ch = CopyFromReg t0, Register:v8bf16 %0
;       t4: i64,ch = CopyFromReg t0, Register:i64 %1
;       t23: v8i16,ch = load<(load (s128) from constant-pool)> t0, t27, undef:i64
;         t27: i64 = AArch64ISD::ADDlow t26, TargetConstantPool:i64<<8 x i16> <i16 -1, i16 -1, i16 -1, i16 -1, i16 0, i16 0, i16 0, i16 0>> 0 [TF=34]
;           t26: i64 = AArch64ISD::ADRP TargetConstantPool:i64<<8 x i16> <i16 -1, i16 -1, i16 -1, i16 -1, i16 0, i16 0, i16 0, i16 0>> 0 [TF=1]
;     In function: iseldiff.0
; ---

declare void @llvm.masked.store.v8bf16.p0(<8 x bfloat>, ptr, i32, <8 x i1>)

define void @f(<8 x bfloat> %a, ptr %b) {
  call void @llvm.masked.store.v8bf16.p0(<8 x bfloat> %a, ptr %b, i32 1, <8 x i1> <i1 true, i1 true, i1 true, i1 true, i1 false, i1 false, i1 false, i1 false>)
  ret void
}
