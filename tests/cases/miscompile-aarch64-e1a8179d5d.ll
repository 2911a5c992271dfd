; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -mattr=+fp16fml -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [+fp16fml:cpu fptosi:half sitofp:half]'
; verdict: miscompile
; summary: expected 0x7bff (65504), got 0x7800 (32768)
; note: sitofp of fptosi of a half to i32 stays in a 16-bit register, and saturates.
; relevance: ordinary
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['+fp16fml:cpu', 'fptosi:half', 'sitofp:half']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
;   features: +fp16fml
; llvm: 22.1.0
; suspects: ['AArch64DAGToDAGISel::CheckPatternPredicate', 'AArch64DAGToDAGISel::CheckNodePredicate', 'SelectionDAGISel::SelectCodeCommon', 'DAGCombiner::visitSINT_TO_FP', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0x7bff'
;   junk: '0x0'
;   expected: '0x7bff'
;   actual: '0x7800'
; ---

define half @f(half %a) {
  %v1 = fptosi half %a to i32
  %v2 = sitofp i32 %v1 to half
  ret half %v2
}
