; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [fcmp:float select:float]'
; verdict: miscompile
; summary: expected 0x80000000, got 0x0
; note: A select on fcmp nnan ole becomes minss, which picks the other zero.
; upstream: https://github.com/llvm/llvm-project/pull/185594
; relevance: ordinary
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['fcmp:float', 'select:float']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': '0x0'
;     '%b': '0x80000000'
;   junk: '0x0'
;   expected: '0x80000000'
;   actual: '0x0'
; ---

define float @f(float %a, float %b) {
  %v1 = fcmp nnan ole float %a, %b
  %v2 = select i1 %v1, float %b, float %a
  ret float %v2
}
