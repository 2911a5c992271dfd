; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [and:bool fcmp:float]'
; verdict: miscompile
; summary: expected 0x0, got 0x1
; note: and of two fcmp with one bound goes through fminnm, and is wrong for a signalling NaN.
; upstream: https://github.com/llvm/llvm-project/issues/223089
; relevance: ordinary
; unsettled: [what a signalling NaN does]
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['and:bool', 'fcmp:float']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: [foldAndOrOfSETCC, 'DAGCombiner::visitFMinMax', 'DAGCombiner::visitAND', 'MachineCSEImpl::PerformSimplePRE', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0x7fbfffff'
;     '%b': '0x0'
;     '%c': '0x0'
;   junk: '0x0'
;   expected: '0x0'
;   actual: '0x1'
; ---

define i1 @f(float %a, float %b, float %c) {
  %v1 = fcmp ugt float %a, %c
  %v2 = fcmp ugt float %b, %c
  %v3 = and i1 %v1, %v2
  ret i1 %v3
}
