; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `VTList.VTs[_].isFloatingPoint() && Ops[_].getValueType().isFloatingPoint() && "Invalid FP cast!"'' failed in AArch64TargetLowering::LowerFP_EXTEND'
; verdict: crash
; summary: Assertion `VTList.VTs[_].isFloatingPoint() && Ops[_].getValueType().isFloatingPoint() && "Invalid FP cast!"' failed in AArch64TargetLowering::LowerFP_EXTEND
; note: constrained.fpext from bfloat to double asserts
; relevance: ordinary
; check: crash
; cause: Assertion `VTList.VTs[_].isFloatingPoint() && Ops[_].getValueType().isFloatingPoint() && "Invalid FP cast!"' failed in AArch64TargetLowering::LowerFP_EXTEND
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['AArch64TargetLowering::LowerFP_EXTEND', 'SelectionDAGLegalize::LegalizeOp', 'SelectionDAG::Legalize', pass 'SelectionDAGISel']
; evidence:
;   message: 'SelectionDAG.cpp:11228: llvm::SDValue llvm::SelectionDAG::getNode(unsigned int, const llvm::SDLoc&, llvm::SDVTList, llvm::ArrayRef<llvm::SDValue>, llvm::SDNodeFlags): Assertion `VTList.VTs[0].isFloatingPoint() && Ops[1].getValueType().isFloatingPoint() && "Invalid FP cast!"'' failed.'
; ---

declare double @llvm.experimental.constrained.fpext.f64.bf16(bfloat, metadata)

define double @f(bfloat %a) strictfp {
  %v1 = call double @llvm.experimental.constrained.fpext.f64.bf16(bfloat %a, metadata !"fpexcept.ignore") strictfp
  ret double %v1
}
