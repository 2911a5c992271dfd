; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -mattr=+fullfp16 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [+fullfp16:cpu fmul:half uitofp:half]'
; verdict: miscompile
; summary: expected 0x7c00 (inf), got 0x7800 (32768)
; note: uitofp to half times a power of two becomes a fixed-point ucvtf, which misses the overflow to infinity.
; relevance: ordinary
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['+fullfp16:cpu', 'fmul:half', 'uitofp:half']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
;   features: +fullfp16
; llvm: 22.1.0
; suspects: [checkCVTFixedPointOperandWithFBits, 'DAGCombiner::combineFMulOrFDivWithIntPow2', 'TargetLowering::getNegatedExpression', 'DAGCombiner::visitFMUL', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0x10000'
;   junk: '0x0'
;   expected: '0x7c00'
;   actual: '0x7800'
; ---

define half @f(i32 %a) {
  %v1 = uitofp i32 %a to half
  %v2 = fmul half %v1, 0xH3800
  ret half %v2
}
