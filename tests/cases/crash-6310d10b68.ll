; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `LC != RTLIB::UNKNOWN_LIBCALL && "Unexpected fp-to-xint conversion!"'' failed in DAGTypeLegalizer'
; verdict: crash
; summary: Assertion `LC != RTLIB::UNKNOWN_LIBCALL && "Unexpected fp-to-xint conversion!"' failed in DAGTypeLegalizer
; note: Conversions between float and i129 assert
; upstream: https://github.com/llvm/llvm-project/issues/72806
; relevance: unusual
; because: [it needs i129]
; check: crash
; cause: Assertion `LC != RTLIB::UNKNOWN_LIBCALL && "Unexpected fp-to-xint conversion!"' failed in DAGTypeLegalizer
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGTypeLegalizer::ExpandIntRes_FP_TO_XINT', 'DAGTypeLegalizer::ExpandIntegerResult', 'DAGTypeLegalizer::run', pass 'SelectionDAGISel']
; evidence:
;   message: 'LegalizeIntegerTypes.cpp:4268: void llvm::DAGTypeLegalizer::ExpandIntRes_FP_TO_XINT(llvm::SDNode*, llvm::SDValue&, llvm::SDValue&): Assertion `LC != RTLIB::UNKNOWN_LIBCALL && "Unexpected fp-to-xint conversion!"'' failed.'
; ---

define i129 @f(float %a) {
  %v1 = fptosi float %a to i129
  ret i129 %v1
}
