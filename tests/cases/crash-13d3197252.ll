; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+avx512bw,+mmx -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Cannot select bitcast (x86_64) #4089'
; verdict: crash
; summary: Cannot select bitcast (x86_64)
; note: bitcast from <64 x i1> to an MMX operand cannot be selected.
; relevance: ordinary
; check: crash
; cause: Cannot select bitcast (x86_64)
; variant: '4089'
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +avx512bw,+mmx
; llvm: 22.1.0
; suspects: ['SelectionDAGISel::SelectCodeCommon', 'X86DAGToDAGISel::Select', 'SelectionDAGISel::DoInstructionSelection', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     LLVM ERROR: Cannot select: t15: x86mmx = bitcast t29
;       t29: v64i1 = setcc t27, t25, setgt:ch
;         t27: v64i8 = BUILD_VECTOR Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>
;         t25: v64i8 = bitcast t31
;           t31: v32i16 = X86ISD::VSHLI t23, TargetConstant:i8<7>
;             t23: v32i16 = bitcast t4
;               t4: v64i8,ch = CopyFromReg t0, Register:v64i8 %1
;     In function: iseldiff.0
; ---

declare <1 x i64> @llvm.x86.mmx.pmulh.w(<1 x i64>, <1 x i64>)

define <1 x i64> @f(<1 x i64> %a, <64 x i1> %b) {
  %v1 = bitcast <64 x i1> %b to <1 x i64>
  %v2 = call <1 x i64> @llvm.x86.mmx.pmulh.w(<1 x i64> %v1, <1 x i64> %a)
  ret <1 x i64> %v2
}
