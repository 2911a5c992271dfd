; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [vector.compress:vector]'
; verdict: miscompile
; summary: expected <0x4, 0x8, 0x4, 0x8>, got <0x0, 0x1, 0x0, 0x0>
; note: vector.compress of <4 x i64> does not move the lanes.
; upstream: https://github.com/llvm/llvm-project/pull/215772
; relevance: ordinary
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['vector.compress:vector']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': <0x0, 0x1, 0x4, 0x8>
;     '%b': <0x0, 0x0, 0x1, 0x1>
;   junk: '0x0'
;   expected: <0x4, 0x8, 0x4, 0x8>
;   actual: <0x0, 0x1, 0x0, 0x0>
; ---

declare <4 x i64> @llvm.experimental.vector.compress.v4i64(<4 x i64>, <4 x i1>, <4 x i64>)

define <4 x i64> @f(<4 x i64> %a, <4 x i1> %b) "target-features"="+sve" {
  %v1 = call <4 x i64> @llvm.experimental.vector.compress.v4i64(<4 x i64> %a, <4 x i1> %b, <4 x i64> %a)
  ret <4 x i64> %v1
}
