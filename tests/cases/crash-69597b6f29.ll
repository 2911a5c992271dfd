; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `LC != RTLIB::UNKNOWN_LIBCALL && "Unsupported SDIV!"'' failed in DAGTypeLegalizer'
; verdict: crash
; summary: Assertion `LC != RTLIB::UNKNOWN_LIBCALL && "Unsupported SDIV!"' failed in DAGTypeLegalizer
; note: sdiv exact of i192 by -2 asserts
; relevance: unusual
; because: [it needs i192]
; check: crash
; cause: Assertion `LC != RTLIB::UNKNOWN_LIBCALL && "Unsupported SDIV!"' failed in DAGTypeLegalizer
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGTypeLegalizer::ExpandIntRes_SDIV', 'DAGTypeLegalizer::ExpandIntegerResult', 'DAGTypeLegalizer::run', pass 'SelectionDAGISel']
; evidence:
;   message: 'LegalizeIntegerTypes.cpp:4854: void llvm::DAGTypeLegalizer::ExpandIntRes_SDIV(llvm::SDNode*, llvm::SDValue&, llvm::SDValue&): Assertion `LC != RTLIB::UNKNOWN_LIBCALL && "Unsupported SDIV!"'' failed.'
; ---

define i192 @f(i192 %a) {
  %v1 = sdiv exact i192 %a, -2
  ret i192 %v1
}
