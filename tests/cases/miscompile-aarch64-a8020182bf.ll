; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 fast: wrong code [sext:int signext:argument]'
; verdict: miscompile
; summary: expected 0x0, got 0xa5c3961e00000000, with junk in bits that the ABI leaves undefined
; note: A signext i32 argument, sign-extended to i64, keeps whatever the caller left in the upper half of the register.
; upstream: https://github.com/llvm/llvm-project/issues/205830
; relevance: unusual
; because: [llc does not pick FastISel for aarch64 at -O0]
; unsettled: [how far zeroext and signext extend]
; check: execution
; where: aarch64 fast
; cause: wrong code
; shape: ['sext:int', 'signext:argument']
; configuration:
;   target: aarch64
;   selector: fast
;   opt: 0
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': '0x0'
;   junk: '0xa5c3961e78b4d2e1'
;   expected: '0x0'
;   actual: '0xa5c3961e00000000'
; ---

define i64 @f(i32 signext %a) {
  %v1 = sext i32 %a to i64
  ret i64 %v1
}
