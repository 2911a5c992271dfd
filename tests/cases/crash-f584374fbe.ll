; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -mcpu=cortex-x2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Cannot select masked_load (aarch64)'
; verdict: crash
; summary: Cannot select masked_load (aarch64)
; note: masked.load of <8 x bfloat> with SVE cannot be selected
; upstream: https://github.com/llvm/llvm-project/pull/208744
; relevance: ordinary
; check: crash
; cause: Cannot select masked_load (aarch64)
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
;   cpu: cortex-x2
; llvm: 22.1.0
; suspects: ['InterleavedAccessImpl::lowerInterleavedLoad', 'DAGCombiner::visitMLOAD', 'SelectionDAGISel::SelectCodeCommon', 'SelectionDAGISel::DoInstructionSelection', 'SelectionDAGISel::CodeGenAndEmitDAG', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     LLVM ERROR: Cannot select: t9: v8bf16,ch = masked_load<(load unknown-size from %ir.a, align 1)> t0, t2, undef:i64, t23, t7
;       t2: i64,ch = CopyFromReg t0, Register:i64 %0
;       t23: v8i16 = AArch64ISD::VASHR t22, TargetConstant:i32<15>
;         t22: v8i16 = AArch64ISD::VSHL t14, TargetConstant:i32<15>
;           t14: v8i16 = any_extend t4
;             t4: v8i8,ch = CopyFromReg t0, Register:v8i8 %1
;       t7: v8bf16 = BUILD_VECTOR ConstantFP:bf16<APFloat(0)>, ConstantFP:bf16<APFloat(0)>, ConstantFP:bf16<APFloat(0)>, ConstantFP:bf16<APFloat(0)>, ConstantFP:bf16<APFloat(0)>, ConstantFP:bf16<APFloat(0)>, ConstantFP:bf16<APFloat(0)>, ConstantFP:bf16<APFloat(0)>
;     In function: iseldiff.0
; ---

declare <8 x bfloat> @llvm.masked.load.v8bf16.p0(ptr, i32, <8 x i1>, <8 x bfloat>)

define <8 x bfloat> @f(ptr %a, <8 x i1> %b) {
  %v1 = call <8 x bfloat> @llvm.masked.load.v8bf16.p0(ptr %a, i32 1, <8 x i1> %b, <8 x bfloat> zeroinitializer)
  ret <8 x bfloat> %v1
}
