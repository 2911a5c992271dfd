; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash aarch64 dag: Assertion `(TLI.getTypeAction(*DAG.getContext(), Op.getValueType()) == TargetLowering::TypeLegal || Op.getOpcode() == ISD::TargetConstant || Op.getOpcode() == ISD::Register) && "Unexpected illegal type!"'' failed in SelectionDAGLegalize::LegalizeOp [fptrunc:fp128]'
; verdict: crash
; summary: Assertion `(TLI.getTypeAction(*DAG.getContext(), Op.getValueType()) == TargetLowering::TypeLegal || Op.getOpcode() == ISD::TargetConstant || Op.getOpcode() == ISD::Register) && "Unexpected illegal type!"' failed in SelectionDAGLegalize::LegalizeOp
; note: fptrunc from fp128 to bfloat asserts
; upstream: https://github.com/llvm/llvm-project/issues/172400
; relevance: ordinary
; check: crash
; where: aarch64 dag
; cause: Assertion `(TLI.getTypeAction(*DAG.getContext(), Op.getValueType()) == TargetLowering::TypeLegal || Op.getOpcode() == ISD::TargetConstant || Op.getOpcode() == ISD::Register) && "Unexpected illegal type!"' failed in SelectionDAGLegalize::LegalizeOp
; shape: ['fptrunc:fp128']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['SelectionDAGLegalize::LegalizeOp', 'AArch64TargetLowering::LowerFP_ROUND', 'TargetLowering::expandRoundInexactToOdd', 'SelectionDAG::Legalize', 'SelectionDAGISel::CodeGenAndEmitDAG', pass 'SelectionDAGISel']
; evidence:
;   message: 'LegalizeDAG.cpp:986: void {anonymous}::SelectionDAGLegalize::LegalizeOp(llvm::SDNode*): Assertion `(TLI.getTypeAction(*DAG.getContext(), Op.getValueType()) == TargetLowering::TypeLegal || Op.getOpcode() == ISD::TargetConstant || Op.getOpcode() == ISD::Register) && "Unexpected illegal type!"'' failed.'
; ---

define bfloat @f(fp128 %a) {
  %v1 = fptrunc fp128 %a to bfloat
  ret bfloat %v1
}
