; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 global: wrong code [add:wide]'
; verdict: miscompile
; summary: expected 0x0, got 0x10000000000000000
; note: An i128 add carries into the upper half when it should not, so 0 + 0 gives 2^64.
; upstream: https://github.com/llvm/llvm-project/pull/199261
; relevance: experimental
; because: [llc does not pick GlobalISel for x86_64]
; check: execution
; where: x86_64 global
; cause: wrong code
; shape: ['add:wide']
; configuration:
;   target: x86_64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': '0x0'
;   junk: '0x0'
;   expected: '0x0'
;   actual: '0x10000000000000000'
; ---

define i128 @f(i128 %a) {
  %v1 = add i128 %a, %a
  ret i128 %v1
}
