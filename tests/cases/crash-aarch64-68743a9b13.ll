; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash aarch64 dag: Assertion `!IsStrict && "Don''t know how to expand for strict nodes."'' failed in SelectionDAGLegalize::ExpandNode [experimental.constrained.fcmps:bfloat]'
; verdict: crash
; summary: Assertion `!IsStrict && "Don't know how to expand for strict nodes."' failed in SelectionDAGLegalize::ExpandNode
; note: constrained.fcmps of bfloat asserts
; upstream: https://github.com/llvm/llvm-project/pull/194250
; relevance: ordinary
; check: crash
; where: aarch64 dag
; cause: Assertion `!IsStrict && "Don't know how to expand for strict nodes."' failed in SelectionDAGLegalize::ExpandNode
; shape: ['experimental.constrained.fcmps:bfloat']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['SelectionDAGLegalize::ExpandNode', 'TargetLowering::LegalizeSetCCCondCode', 'SelectionDAGLegalize::LegalizeOp', 'SelectionDAG::Legalize', pass 'SelectionDAGISel']
; evidence:
;   message: 'LegalizeDAG.cpp:4395: bool {anonymous}::SelectionDAGLegalize::ExpandNode(llvm::SDNode*): Assertion `!IsStrict && "Don''t know how to expand for strict nodes."'' failed.'
; ---

declare i1 @llvm.experimental.constrained.fcmps.bf16(bfloat, bfloat, metadata, metadata)

define i1 @f(bfloat %a) strictfp {
  %v1 = tail call i1 @llvm.experimental.constrained.fcmps.bf16(bfloat %a, bfloat %a, metadata !"ugt", metadata !"fpexcept.ignore") strictfp
  ret i1 %v1
}
