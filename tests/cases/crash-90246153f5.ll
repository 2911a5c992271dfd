; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `getSignificantBits() <= _ && "Too many bits for int64_t"'' failed in X86FastISel::X86SelectAddress'
; verdict: crash
; summary: Assertion `getSignificantBits() <= _ && "Too many bits for int64_t"' failed in X86FastISel::X86SelectAddress
; note: getelementptr with a constant i128 index asserts
; upstream: https://github.com/llvm/llvm-project/pull/223432
; relevance: ordinary
; check: crash
; cause: Assertion `getSignificantBits() <= _ && "Too many bits for int64_t"' failed in X86FastISel::X86SelectAddress
; configuration:
;   target: x86_64
;   selector: fast
;   opt: 0
; llvm: 22.1.0
; evidence:
;   message: 'APInt.h:1566: int64_t llvm::APInt::getSExtValue() const: Assertion `getSignificantBits() <= 64 && "Too many bits for int64_t"'' failed.'
; ---

define void @f(i32 %a, ptr %b) {
  %v1 = getelementptr <4 x float>, ptr %b, i128 147573952589676412928
  store i32 %a, ptr %v1, align 1
  ret void
}
