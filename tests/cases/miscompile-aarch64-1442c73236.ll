; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [fcmp:float select:float] #b22d'
; verdict: miscompile
; summary: expected 0x41c00000 (24), got 0x7fe00000 (nan)
; note: 'x > 24.0 ? x : 24.0 becomes fmaxnm, and gives a NaN for a signalling one.'
; upstream: https://github.com/llvm/llvm-project/issues/176624
; relevance: ordinary
; unsettled: [what a signalling NaN does]
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['fcmp:float', 'select:float']
; variant: b22d
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['SelectionDAGBuilder::visitSelect', 'DAGCombiner::visitFMinMax', 'MachineSinking::PerformSinkAndFold', 'CoalescerPair::isCoalescable', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0x7fa00000'
;   junk: '0x0'
;   expected: '0x41c00000'
;   actual: '0x7fe00000'
; ---

define float @f(float %a) {
  %v1 = fcmp olt float 0x4038000000000000, %a
  %v2 = select i1 %v1, float %a, float 0x4038000000000000
  ret float %v2
}
