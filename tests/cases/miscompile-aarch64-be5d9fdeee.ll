; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -mattr=+dotprod -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [+dotprod:cpu sext:vector vector.partial.reduce.add:vector]'
; verdict: miscompile
; summary: expected <0xfffffff9, 0x0>, got <0x5, 0x4>
; note: partial.reduce.add of a sign-extended <8 x i1> adds 1 for true.
; relevance: ordinary
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['+dotprod:cpu', 'sext:vector', 'vector.partial.reduce.add:vector']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
;   features: +dotprod
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': <0x1, 0x1, 0x1, 0x1, 0x1, 0x1, 0x1, 0x1>
;     '%b': <0x1, 0x0>
;   junk: '0x0'
;   expected: <0xfffffff9, 0x0>
;   actual: <0x5, 0x4>
; ---

declare <2 x i32> @llvm.experimental.vector.partial.reduce.add.v2i32.v8i32(<2 x i32>, <8 x i32>)

define <2 x i32> @f(<8 x i1> %a, <2 x i32> %b) {
  %v1 = sext <8 x i1> %a to <8 x i32>
  %v2 = call <2 x i32> @llvm.experimental.vector.partial.reduce.add.v2i32.v8i32(<2 x i32> %b, <8 x i32> %v1)
  ret <2 x i32> %v2
}
