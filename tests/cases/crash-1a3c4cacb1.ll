; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+avx512fp16 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Cannot select X86ISD::SELECTS (x86_64)'
; verdict: crash
; summary: Cannot select X86ISD::SELECTS (x86_64)
; note: A masked rndscale.sh leaves a SELECTS that cannot be selected.
; relevance: ordinary
; check: crash
; cause: Cannot select X86ISD::SELECTS (x86_64)
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +avx512fp16
; llvm: 22.1.0
; suspects: ['SelectionDAGISel::SelectCodeCommon', 'X86DAGToDAGISel::Select', 'SelectionDAGISel::DoInstructionSelection', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     LLVM ERROR: Cannot select: t50: v8f16 = X86ISD::SELECTS t49, t47, t77
;       t49: v1i1 = extract_subvector t48, Constant:i64<0>
;         t48: v8i1 = bitcast t6
;           t6: i8 = truncate t5
;             t5: i32,ch = CopyFromReg t0, Register:i32 %1
;       t47: v8f16 = X86ISD::VRNDSCALES t61, t59, TargetConstant:i32<8>
;         t61: v8f16,ch = load<(load (s128) from constant-pool)> t0, t63, undef:i64
;           t63: i64 = X86ISD::WrapperRIP TargetConstantPool:i64<<8 x half> <half 0xHBC00, half 0xH4100, half 0xHC000, half 0xH4100, half 0xHBC00, half 0xH4100, half 0xHC000, half 0xH3C00>> 0
;         t59: v8f16,ch = load<(load (s128) from constant-pool)> t0, t65, undef:i64
;           t65: i64 = X86ISD::WrapperRIP TargetConstantPool:i64<<8 x half> <half 0xH4400, half 0xH4400, half 0xH4400, half 0xH4400, half 0xH4400, half 0xH4400, half 0xHBE1D, half 0xHBE1D>> 0
;       t77: v8f16 = bitcast t76
;         t76: v2f64,ch = X86ISD::VBROADCAST_LOAD<(load (s64) from constant-pool)> t0, t67
;           t67: i64 = X86ISD::WrapperRIP TargetConstantPool:i64<<4 x half> <half 0xHB800, half 0xH3800, half 0xH4400, half 0xHD7F0>> 0
;     In function: iseldiff.0
; ---

declare <8 x half> @llvm.x86.avx512fp16.mask.rndscale.sh(<8 x half>, <8 x half>, <8 x half>, i8, i32, i32)

define <16 x half> @f(i8 %a, i8 %b) {
  %v1 = call <8 x half> @llvm.x86.avx512fp16.mask.rndscale.sh(<8 x half> <half 0xHBC00, half 0xH4100, half 0xHC000, half 0xH4100, half 0xHBC00, half 0xH4100, half 0xHC000, half 0xH3C00>, <8 x half> <half 0xH4400, half 0xH4400, half 0xH4400, half 0xH4400, half 0xH4400, half 0xH4400, half 0xHBE1D, half 0xHBE1D>, <8 x half> <half 0xHB800, half 0xH3800, half 0xH4400, half 0xHD7F0, half 0xHB800, half 0xH3800, half 0xH4400, half 0xHD7F0>, i8 %a, i32 8, i32 4)
  %v2 = call <8 x half> @llvm.x86.avx512fp16.mask.rndscale.sh(<8 x half> <half 0xHBC00, half 0xH4100, half 0xHC000, half 0xH4100, half 0xHBC00, half 0xH4100, half 0xHC000, half 0xH3C00>, <8 x half> <half 0xH4400, half 0xH4400, half 0xH4400, half 0xH4400, half 0xH4400, half 0xH4400, half 0xHBE1D, half 0xHBE1D>, <8 x half> <half 0xHB800, half 0xH3800, half 0xH4400, half 0xHD7F0, half 0xHB800, half 0xH3800, half 0xH4400, half 0xHD7F0>, i8 %b, i32 8, i32 4)
  %v3 = shufflevector <8 x half> %v1, <8 x half> %v2, <16 x i32> <i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 15>
  ret <16 x half> %v3
}
