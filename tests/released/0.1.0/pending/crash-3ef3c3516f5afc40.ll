; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `(RetVT == MVT::i8 || RetVT == MVT::i16 || RetVT == MVT::i32 || RetVT == MVT::i64) && "Unexpected return value type."'' failed in AArch64FastISel'
; verdict: crash
; summary: Assertion `(RetVT == MVT::i8 || RetVT == MVT::i16 || RetVT == MVT::i32 || RetVT == MVT::i64) && "Unexpected return value type."' failed in AArch64FastISel
; check: crash
; cause: Assertion `(RetVT == MVT::i8 || RetVT == MVT::i16 || RetVT == MVT::i32 || RetVT == MVT::i64) && "Unexpected return value type."' failed in AArch64FastISel
; configuration:
;   target: aarch64
;   selector: fast
;   opt: 0
; llvm: 22.1.0
; evidence:
;   message: 'AArch64FastISel.cpp:4110: llvm::Register {anonymous}::AArch64FastISel::emitLSL_ri(llvm::MVT, llvm::MVT, llvm::Register, uint64_t, bool): Assertion `(RetVT == MVT::i8 || RetVT == MVT::i16 || RetVT == MVT::i32 || RetVT == MVT::i64) && "Unexpected return value type."'' failed.'
; ---

define i64 @f(i1 %a0) {
  %v1 = shl nuw i1 %a0, false
  %v2 = zext i1 %v1 to i16
  %v3 = zext nneg i16 %v2 to i64
  ret i64 %v3
}
