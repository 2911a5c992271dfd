; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `LC != RTLIB::UNKNOWN_LIBCALL && "Unsupported UREM!"'' failed in DAGTypeLegalizer'
; verdict: crash
; summary: Assertion `LC != RTLIB::UNKNOWN_LIBCALL && "Unsupported UREM!"' failed in DAGTypeLegalizer
; note: An fshr of i192 by a variable amount fails an assertion about an unsupported urem.
; relevance: unusual
; because: [it needs i192]
; check: crash
; cause: Assertion `LC != RTLIB::UNKNOWN_LIBCALL && "Unsupported UREM!"' failed in DAGTypeLegalizer
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   message: 'LegalizeIntegerTypes.cpp:5367: void llvm::DAGTypeLegalizer::ExpandIntRes_UREM(llvm::SDNode*, llvm::SDValue&, llvm::SDValue&): Assertion `LC != RTLIB::UNKNOWN_LIBCALL && "Unsupported UREM!"'' failed.'
; ---

declare i192 @llvm.fshr.i192(i192, i192, i192)

define i192 @f(i192 %a) {
  %v1 = call i192 @llvm.fshr.i192(i192 %a, i192 %a, i192 %a)
  ret i192 %v1
}
