; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `(RetVT == MVT::i8 || RetVT == MVT::i16 || RetVT == MVT::i32 || RetVT == MVT::i64) && "Unexpected return value type."'' failed in AArch64FastISel #0981'
; verdict: crash
; summary: Assertion `(RetVT == MVT::i8 || RetVT == MVT::i16 || RetVT == MVT::i32 || RetVT == MVT::i64) && "Unexpected return value type."' failed in AArch64FastISel
; note: mul of i1 by true in a loop asserts.
; relevance: unusual
; because: [llc does not pick FastISel for aarch64 at -O0]
; check: crash
; cause: Assertion `(RetVT == MVT::i8 || RetVT == MVT::i16 || RetVT == MVT::i32 || RetVT == MVT::i64) && "Unexpected return value type."' failed in AArch64FastISel
; variant: 0981
; configuration:
;   target: aarch64
;   selector: fast
;   opt: 0
; llvm: 22.1.0
; suspects: ['AArch64FastISel::emitLSL_ri', 'AArch64FastISel::fastSelectInstruction', 'FastISel::selectInstruction', pass 'SelectionDAGISel']
; evidence:
;   message: 'AArch64FastISel.cpp:4110: llvm::Register {anonymous}::AArch64FastISel::emitLSL_ri(llvm::MVT, llvm::MVT, llvm::Register, uint64_t, bool): Assertion `(RetVT == MVT::i8 || RetVT == MVT::i16 || RetVT == MVT::i32 || RetVT == MVT::i64) && "Unexpected return value type."'' failed.'
; ---

define i1 @f(i1 %a) {
entry:
  br label %block1
block1:
  %v1 = phi i1 [ %a, %entry ], [ %v2, %block1 ]
  %v2 = mul i1 %a, true
  br i1 %a, label %block1, label %block2
block2:
  ret i1 %v1
}
