; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash aarch64 dag: Assertion `(TLI.getTypeAction(*DAG.getContext(), Op.getValueType()) == TargetLowering::TypeLegal || Op.getOpcode() == ISD::TargetConstant || Op.getOpcode() == ISD::Register) && "Unexpected illegal type!"'' failed in SelectionDAGLegalize::LegalizeOp [maximum:fp128]'
; verdict: crash
; summary: Assertion `(TLI.getTypeAction(*DAG.getContext(), Op.getValueType()) == TargetLowering::TypeLegal || Op.getOpcode() == ISD::TargetConstant || Op.getOpcode() == ISD::Register) && "Unexpected illegal type!"' failed in SelectionDAGLegalize::LegalizeOp
; note: maximum or minimum of fp128 or x86_fp80 asserts
; upstream: https://github.com/llvm/llvm-project/issues/139380
; relevance: ordinary
; check: crash
; where: aarch64 dag
; cause: Assertion `(TLI.getTypeAction(*DAG.getContext(), Op.getValueType()) == TargetLowering::TypeLegal || Op.getOpcode() == ISD::TargetConstant || Op.getOpcode() == ISD::Register) && "Unexpected illegal type!"' failed in SelectionDAGLegalize::LegalizeOp
; shape: ['maximum:fp128']
; targets: [aarch64, aarch64_be, x86_64]
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['SelectionDAGLegalize::LegalizeOp', 'TargetLowering::expandFMINIMUM_FMAXIMUM', 'TargetLowering::softenSetCCOperands', 'SelectionDAG::Legalize', 'SelectionDAGISel::CodeGenAndEmitDAG', pass 'SelectionDAGISel']
; evidence:
;   message: 'LegalizeDAG.cpp:986: void {anonymous}::SelectionDAGLegalize::LegalizeOp(llvm::SDNode*): Assertion `(TLI.getTypeAction(*DAG.getContext(), Op.getValueType()) == TargetLowering::TypeLegal || Op.getOpcode() == ISD::TargetConstant || Op.getOpcode() == ISD::Register) && "Unexpected illegal type!"'' failed.'
; ---

declare fp128 @llvm.maximum.f128(fp128, fp128)

define fp128 @f(fp128 %a, fp128 %b) {
  %v1 = call fp128 @llvm.maximum.f128(fp128 %a, fp128 %b)
  ret fp128 %v1
}
