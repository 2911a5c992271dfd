; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [copysign:half]'
; verdict: miscompile
; summary: expected 0x7d00 (nan), got 0x7f00 (nan)
; note: copysign of half quiets a signalling NaN.
; relevance: ordinary
; unsettled: [what a signalling NaN does]
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['copysign:half']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['AArch64TargetLowering::LowerFCOPYSIGN', 'SelectionDAGLegalize::PromoteNode', 'DAGCombiner::visitFCOPYSIGN', 'TargetLowering::SimplifyDemandedBits', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0x7d00'
;     '%b': '0x7d00'
;   junk: '0x0'
;   expected: '0x7d00'
;   actual: '0x7f00'
; ---

declare half @llvm.copysign.f16(half, half)

define half @f(half %a, half %b) {
  %v1 = call half @llvm.copysign.f16(half %a, half %b)
  ret half %v1
}
