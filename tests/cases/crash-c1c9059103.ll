; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `LC != RTLIB::UNKNOWN_LIBCALL && "Unsupported SDIV!"'' failed in DAGTypeLegalizer #4b8d'
; verdict: crash
; summary: Assertion `LC != RTLIB::UNKNOWN_LIBCALL && "Unsupported SDIV!"' failed in DAGTypeLegalizer
; note: sdiv.fix.sat of i64 with a scale of 63 asserts.
; relevance: ordinary
; check: crash
; cause: Assertion `LC != RTLIB::UNKNOWN_LIBCALL && "Unsupported SDIV!"' failed in DAGTypeLegalizer
; variant: 4b8d
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGTypeLegalizer::ExpandIntRes_SDIV', 'DAGTypeLegalizer::ExpandIntegerResult', 'DAGTypeLegalizer::run', pass 'SelectionDAGISel']
; evidence:
;   message: 'LegalizeIntegerTypes.cpp:4854: void llvm::DAGTypeLegalizer::ExpandIntRes_SDIV(llvm::SDNode*, llvm::SDValue&, llvm::SDValue&): Assertion `LC != RTLIB::UNKNOWN_LIBCALL && "Unsupported SDIV!"'' failed.'
; ---

declare i64 @llvm.sdiv.fix.sat.i64(i64, i64, i32)

define i64 @f(i64 %a) {
  %v1 = call i64 @llvm.sdiv.fix.sat.i64(i64 %a, i64 %a, i32 63)
  ret i64 %v1
}
