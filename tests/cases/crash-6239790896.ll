; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+avx10.2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Cannot select sint_to_fp (x86_64)'
; verdict: crash
; summary: Cannot select sint_to_fp (x86_64)
; note: uitofp from <2 x i8> to <2 x bfloat> cannot be selected
; upstream: https://github.com/llvm/llvm-project/pull/193137
; relevance: ordinary
; check: crash
; cause: Cannot select sint_to_fp (x86_64)
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +avx10.2
; llvm: 22.1.0
; suspects: ['DAGCombiner::visitEXTRACT_SUBVECTOR', getCopyFromParts, 'SelectionDAGISel::SelectCodeCommon', 'X86DAGToDAGISel::Select', 'SelectionDAGISel::DoInstructionSelection', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     LLVM ERROR: Cannot select: t26: v8bf16 = sint_to_fp t32
;       t32: v8i32 = insert_subvector undef:v8i32, t23, Constant:i64<0>
;         t23: v4i32 = zero_extend_vector_inreg t2
;           t2: v16i8,ch = CopyFromReg t0, Register:v16i8 %0
;     In function: iseldiff.0
; ---

define <2 x bfloat> @f(<2 x i8> %a) {
  %v1 = uitofp <2 x i8> %a to <2 x bfloat>
  ret <2 x bfloat> %v1
}
