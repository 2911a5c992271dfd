; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+sse4a -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [+sse4a:cpu zext:vector]'
; verdict: miscompile
; summary: expected <0x0, 0x0, 0x1, 0x0, 0x1, 0x1, 0x4, 0x4>, got <0x0, 0x0, 0x1, 0x0, 0x0, 0x0, 0x1, 0x0>
; note: zext of <8 x i16> to <8 x i64> takes the wrong lanes
; relevance: ordinary
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['+sse4a:cpu', 'zext:vector']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +sse4a
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': <0x0, 0x0, 0x1, 0x0, 0x1, 0x1, 0x4, 0x4>
;   junk: '0x0'
;   expected: <0x0, 0x0, 0x1, 0x0, 0x1, 0x1, 0x4, 0x4>
;   actual: <0x0, 0x0, 0x1, 0x0, 0x0, 0x0, 0x1, 0x0>
; ---

define <8 x i64> @f(<8 x i16> %a) {
  %v1 = zext <8 x i16> %a to <8 x i64>
  ret <8 x i64> %v1
}
