; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `LC != RTLIB::UNKNOWN_LIBCALL && "Don''t know how to expand this XINT_TO_FP!"'' failed in DAGTypeLegalizer'
; verdict: crash
; summary: Assertion `LC != RTLIB::UNKNOWN_LIBCALL && "Don't know how to expand this XINT_TO_FP!"' failed in DAGTypeLegalizer
; note: uitofp from i128 to bfloat asserts.
; relevance: ordinary
; check: crash
; cause: Assertion `LC != RTLIB::UNKNOWN_LIBCALL && "Don't know how to expand this XINT_TO_FP!"' failed in DAGTypeLegalizer
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGTypeLegalizer::ExpandIntOp_XINT_TO_FP', 'DAGTypeLegalizer::ExpandIntegerOperand', 'DAGTypeLegalizer::run', pass 'SelectionDAGISel']
; evidence:
;   message: 'LegalizeIntegerTypes.cpp:5858: llvm::SDValue llvm::DAGTypeLegalizer::ExpandIntOp_XINT_TO_FP(llvm::SDNode*): Assertion `LC != RTLIB::UNKNOWN_LIBCALL && "Don''t know how to expand this XINT_TO_FP!"'' failed.'
; ---

define bfloat @f(i128 %a) {
  %v1 = uitofp i128 %a to bfloat
  ret bfloat %v1
}
