; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 fast: wrong code [udiv:odd-vector]'
; verdict: miscompile
; summary: expected 0x4, got 0xc
; note: udiv of <1 x i7> by 16 reads a bit above the lane
; relevance: unusual
; because: [it needs <1 x i7>]
; check: execution
; where: x86_64 fast
; cause: wrong code
; shape: ['udiv:odd-vector']
; configuration:
;   target: x86_64
;   selector: fast
;   opt: 0
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': '0x40'
;   junk: '0x0'
;   expected: '0x4'
;   actual: '0xc'
; ---

define <1 x i7> @f(<1 x i7> %a) {
  %v1 = udiv <1 x i7> %a, <i7 16>
  ret <1 x i7> %v1
}
