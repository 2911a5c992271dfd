; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [urem:mask]'
; verdict: miscompile
; summary: expected 0x0, got 0x1
; note: urem of <1 x i1>, or lshr or udiv of <1 x i7>, with a constant reads the bits above the lane.
; relevance: ordinary
; because: [it also shows under x86_64 fast -O0]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['urem:mask']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: [simplifyDivRem, 'DAGCombiner::visitREM', 'DAGCombiner::useDivRem', 'SelectionDAGLegalize::ExpandNode', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0x1'
;   junk: '0x0'
;   expected: '0x0'
;   actual: '0x1'
; ---

define <1 x i1> @f(<1 x i1> %a) {
  %v1 = urem <1 x i1> <i1 true>, %a
  ret <1 x i1> %v1
}
