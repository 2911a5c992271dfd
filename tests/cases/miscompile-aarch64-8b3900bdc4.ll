; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [fcmp:float select:float]'
; verdict: miscompile
; summary: expected 0x0 (0), got 0x80000000 (-0)
; note: 'x < 0.0 ? x : 0.0 becomes fminnm, and gives -0.0 for -0.0.'
; upstream: https://github.com/llvm/llvm-project/issues/93414
; relevance: ordinary
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['fcmp:float', 'select:float']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['SelectionDAGBuilder::visitSelect', 'DAGCombiner::visitFMinMax', GenericFloatingPointPredicateUtils, 'CoalescerPair::isCoalescable', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0x80000000'
;   junk: '0x0'
;   expected: '0x0'
;   actual: '0x80000000'
; ---

define float @f(float %a) {
  %v1 = fcmp olt float %a, 0x0000000000000000
  %v2 = select i1 %v1, float %a, float 0x0000000000000000
  ret float %v2
}
