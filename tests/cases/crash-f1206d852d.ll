; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `LC != RTLIB::UNKNOWN_LIBCALL && "Unsupported UDIV!"'' failed in DAGTypeLegalizer'
; verdict: crash
; summary: Assertion `LC != RTLIB::UNKNOWN_LIBCALL && "Unsupported UDIV!"' failed in DAGTypeLegalizer
; note: udiv.fix.sat of i64 with a scale of 64 asserts
; relevance: ordinary
; check: crash
; cause: Assertion `LC != RTLIB::UNKNOWN_LIBCALL && "Unsupported UDIV!"' failed in DAGTypeLegalizer
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGTypeLegalizer::ExpandIntRes_UDIV', 'DAGTypeLegalizer::ExpandIntegerResult', 'DAGTypeLegalizer::run', pass 'SelectionDAGISel']
; evidence:
;   message: 'LegalizeIntegerTypes.cpp:5332: void llvm::DAGTypeLegalizer::ExpandIntRes_UDIV(llvm::SDNode*, llvm::SDValue&, llvm::SDValue&): Assertion `LC != RTLIB::UNKNOWN_LIBCALL && "Unsupported UDIV!"'' failed.'
; ---

declare i64 @llvm.udiv.fix.sat.i64(i64, i64, i32)

define i64 @f(i64 %a) {
  %v1 = call i64 @llvm.udiv.fix.sat.i64(i64 %a, i64 %a, i32 64)
  ret i64 %v1
}
