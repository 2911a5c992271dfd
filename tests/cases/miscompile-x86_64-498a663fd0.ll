; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O0 -mattr=+avx -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 fast: wrong code [+avx:cpu fcmp:float load:float select:float]'
; verdict: miscompile
; summary: expected 0x2, got SIGSEGV
; note: select of a float loaded from the end of a buffer segfaults
; relevance: ordinary
; check: execution
; where: x86_64 fast
; cause: wrong code
; shape: ['+avx:cpu', 'fcmp:float', 'load:float', 'select:float']
; configuration:
;   target: x86_64
;   selector: fast
;   opt: 0
;   features: +avx
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': '0x2c5c8e913ffc'
;     '%b': '0x1'
;   memory:
;     '0x2c5c8e913ffc': 02 00 00 00
;   junk: '0x0'
;   expected: '0x2'
;   actual: SIGSEGV
; ---

define float @f(ptr %a, float %b) {
  %v1 = fcmp oeq float %b, %b
  %v2 = load float, ptr %a, align 1
  %v3 = select i1 %v1, float %v2, float %b
  ret float %v3
}
