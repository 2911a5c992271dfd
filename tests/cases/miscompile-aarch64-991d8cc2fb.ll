; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [vector.extract.last.active:vector]'
; verdict: miscompile
; summary: expected 0x0, got 0x2, with junk in bits that the ABI leaves undefined
; note: extract.last.active reads the undefined bits of its mask's lanes.
; relevance: ordinary
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['vector.extract.last.active:vector']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': <0x1, 0x0, 0x2, 0x4>
;     '%b': <0x0, 0x1, 0x0, 0x0>
;     '%c': '0x2'
;   junk: '0x5a3c69e1874b2d1e'
;   expected: '0x0'
;   actual: '0x2'
; ---

declare i32 @llvm.experimental.vector.extract.last.active.v4i32(<4 x i32>, <4 x i1>, i32)

define i32 @f(<4 x i32> %a, <4 x i1> %b, i32 %c) {
  %v1 = call i32 @llvm.experimental.vector.extract.last.active.v4i32(<4 x i32> %a, <4 x i1> %b, i32 %c)
  ret i32 %v1
}
