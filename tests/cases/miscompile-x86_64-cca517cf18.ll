; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [ashr:vector mul:vector sext:vector trunc:vector]'
; verdict: miscompile
; summary: expected 0xffff, got 0x7fff in lane 0
; note: A 64-bit product of i16 lanes, shifted right by 17, loses its sign after pmulhw.
; upstream: https://github.com/llvm/llvm-project/pull/219996
; relevance: ordinary
; because: [it also shows under x86_64 fast -O0]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['ashr:vector', 'mul:vector', 'sext:vector', 'trunc:vector']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': <0x8000, 0x2>
;   junk: '0x0'
;   expected: <0xffff, 0x0>
;   actual: <0x7fff, 0x0>
; ---

define <2 x i16> @f(<2 x i16> %a) {
  %v1 = sext <2 x i16> %a to <2 x i64>
  %v2 = mul <2 x i64> %v1, <i64 1, i64 1>
  %v3 = ashr <2 x i64> %v2, <i64 17, i64 17>
  %v4 = trunc <2 x i64> %v3 to <2 x i16>
  ret <2 x i16> %v4
}
