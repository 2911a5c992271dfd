; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [fptoui:odd-vector]'
; verdict: miscompile
; summary: expected <poison, poison, poison, 0x2, 0x2, poison, 0x0>, got <0x0, 0x3, 0x2, 0x3, 0x3, 0x0, 0x2>
; note: An fptoui from <7 x float> to <7 x i2> with some lanes out of range gives wrong values in the lanes that are in range.
; relevance: unusual
; because: ['it needs <7 x i2>, <7 x float>', it needs undef or poison]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['fptoui:odd-vector']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': <0x40800000, 0x41d00000, 0x42480000, 0x40000000, 0x40000000, 0x41000000, 0x0>
;   junk: '0x0'
;   expected: <poison, poison, poison, 0x2, 0x2, poison, 0x0>
;   actual: <0x0, 0x3, 0x2, 0x3, 0x3, 0x0, 0x2>
; ---

define <7 x i2> @f(<7 x float> %a) {
  %v1 = fptoui <7 x float> %a to <7 x i2>
  ret <7 x i2> %v1
}
