; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [fma:bfloat]'
; verdict: miscompile
; summary: expected 0x78dd (3.58593002e+34), got 0x78dc (3.56970409e+34)
; note: fma of bfloat rounds twice.
; relevance: ordinary
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['fma:bfloat']
; targets: [aarch64, x86_64]
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['SelectionDAGLegalize::PromoteNode', 'AArch64TargetLowering::LowerFP_ROUND', 'DAGCombiner::visitFP_EXTEND', performFPExtendCombine, pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0x4040'
;     '%b': '0x7813'
;   junk: '0x0'
;   expected: '0x78dd'
;   actual: '0x78dc'
; ---

declare bfloat @llvm.fma.bf16(bfloat, bfloat, bfloat)

define bfloat @f(bfloat %a, bfloat %b) {
  %v1 = call bfloat @llvm.fma.bf16(bfloat %a, bfloat %b, bfloat %a)
  ret bfloat %v1
}
