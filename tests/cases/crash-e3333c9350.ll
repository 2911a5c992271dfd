; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+avx10.2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Cannot select X86ISD::CMOV (x86_64)'
; verdict: crash
; summary: Cannot select X86ISD::CMOV (x86_64)
; note: select of <2 x bfloat> on a scalar condition cannot be selected
; upstream: https://github.com/llvm/llvm-project/issues/222673
; relevance: ordinary
; check: crash
; cause: Cannot select X86ISD::CMOV (x86_64)
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +avx10.2
; llvm: 22.1.0
; suspects: ['DAGCombiner::visitSELECT', 'DAGCombiner::SimplifySelectOps', 'SelectionDAGISel::SelectCodeCommon', 'X86DAGToDAGISel::Select', 'SelectionDAGISel::DoInstructionSelection', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     LLVM ERROR: Cannot select: t47: v8bf16 = X86ISD::CMOV t38, t35, TargetConstant:i8<5>, t46
;       t38: v8bf16 = bitcast t5
;         t5: v8f16,ch = CopyFromReg t0, Register:v8f16 %1
;       t35: v8bf16 = bitcast t34
;         t34: v8f16 = BUILD_VECTOR ConstantFP:f16<APFloat(0)>, ConstantFP:f16<APFloat(0)>, undef:f16, undef:f16, undef:f16, undef:f16, undef:f16, undef:f16
;       t46: i32 = X86ISD::CMP t43, Constant:i8<0>
;         t43: i8 = and t37, Constant:i8<1>
;           t37: i8 = truncate t2
;             t2: i32,ch = CopyFromReg t0, Register:i32 %0
;     In function: iseldiff.0
; ---

define <2 x bfloat> @f(i1 %a, <2 x bfloat> %b) {
  %v1 = select i1 %a, <2 x bfloat> zeroinitializer, <2 x bfloat> %b
  ret <2 x bfloat> %v1
}
