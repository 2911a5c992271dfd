; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `(RetVT == MVT::i8 || RetVT == MVT::i16 || RetVT == MVT::i32 || RetVT == MVT::i64) && "Unexpected return value type."'' failed in AArch64FastISel'
; verdict: crash
; summary: Assertion `(RetVT == MVT::i8 || RetVT == MVT::i16 || RetVT == MVT::i32 || RetVT == MVT::i64) && "Unexpected return value type."' failed in AArch64FastISel
; note: An lshr of i1 by 0 fails an assertion on the type of the result.
; relevance: unusual
; because: [llc does not pick FastISel for aarch64 at -O0]
; check: crash
; cause: Assertion `(RetVT == MVT::i8 || RetVT == MVT::i16 || RetVT == MVT::i32 || RetVT == MVT::i64) && "Unexpected return value type."' failed in AArch64FastISel
; configuration:
;   target: aarch64
;   selector: fast
;   opt: 0
; llvm: 22.1.0
; evidence:
;   message: 'AArch64FastISel.cpp:4214: llvm::Register {anonymous}::AArch64FastISel::emitLSR_ri(llvm::MVT, llvm::MVT, llvm::Register, uint64_t, bool): Assertion `(RetVT == MVT::i8 || RetVT == MVT::i16 || RetVT == MVT::i32 || RetVT == MVT::i64) && "Unexpected return value type."'' failed.'
; ---

define zeroext i1 @f(i1 %a) {
  %v1 = lshr i1 %a, false
  ret i1 %v1
}
