; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `(LHS.getValueType() == RHS.getValueType()) && (LHS.getValueType() == MVT::i32 || LHS.getValueType() == MVT::i64)'' failed in AArch64TargetLowering'
; verdict: crash
; summary: Assertion `(LHS.getValueType() == RHS.getValueType()) && (LHS.getValueType() == MVT::i32 || LHS.getValueType() == MVT::i64)' failed in AArch64TargetLowering
; note: frexp of bfloat asserts
; relevance: ordinary
; check: crash
; cause: Assertion `(LHS.getValueType() == RHS.getValueType()) && (LHS.getValueType() == MVT::i32 || LHS.getValueType() == MVT::i64)' failed in AArch64TargetLowering
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['AArch64TargetLowering::LowerSELECT_CC', 'AArch64TargetLowering::LowerSELECT', 'SelectionDAGLegalize::LegalizeOp', pass 'SelectionDAGISel']
; evidence:
;   message: 'AArch64ISelLowering.cpp:12096: llvm::SDValue llvm::AArch64TargetLowering::LowerSELECT_CC(llvm::ISD::CondCode, llvm::SDValue, llvm::SDValue, llvm::SDValue, llvm::SDValue, llvm::iterator_range<llvm::SDNode::user_iterator>, llvm::SDNodeFlags, const llvm::SDLoc&, llvm::SelectionDAG&) const: Assertion `(LHS.getValueType() == RHS.getValueType()) && (LHS.getValueType() == MVT::i32 || LHS.getValueType() == MVT::i64)'' failed.'
; ---

declare { bfloat, i32 } @llvm.frexp.bf16.i32(bfloat)

define { bfloat, i32 } @f(bfloat %a) {
  %v1 = call { bfloat, i32 } @llvm.frexp.bf16.i32(bfloat %a)
  ret { bfloat, i32 } %v1
}
