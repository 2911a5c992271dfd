; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 fast: wrong code [sdiv:int]'
; verdict: miscompile
; summary: expected 0xffff8000, got 0x8000
; note: sdiv exact of i32 by -1 does not negate
; relevance: unusual
; because: [llc does not pick FastISel for aarch64 at -O0]
; check: execution
; where: aarch64 fast
; cause: wrong code
; shape: ['sdiv:int']
; configuration:
;   target: aarch64
;   selector: fast
;   opt: 0
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': '0x8000'
;   junk: '0x0'
;   expected: '0xffff8000'
;   actual: '0x8000'
; ---

define i32 @f(i32 %a) {
  %v1 = sdiv exact i32 %a, -1
  ret i32 %v1
}
