; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 global: wrong code [smul.with.overflow:vector]'
; verdict: miscompile
; summary: expected 0x0, got 0x1 in element 13
; note: An smul.with.overflow of <8 x i32> reports an overflow for 1 * 1.
; relevance: ordinary
; check: execution
; where: aarch64 global
; cause: wrong code
; shape: ['smul.with.overflow:vector']
; configuration:
;   target: aarch64
;   selector: global
;   opt: 0
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': <0x0, 0x0, 0x0, 0x0, 0x0, 0x1, 0x0, 0x0>
;   junk: '0x0'
;   expected: <0x0, 0x0, 0x0, 0x0, 0x0, 0x1, 0x0, 0x0, 0x0, 0x0, 0x0, 0x0, 0x0, 0x0, 0x0, 0x0>
;   actual: <0x0, 0x0, 0x0, 0x0, 0x0, 0x1, 0x0, 0x0, 0x0, 0x0, 0x0, 0x0, 0x0, 0x1, 0x0, 0x0>
; ---

declare { <8 x i32>, <8 x i1> } @llvm.smul.with.overflow.v8i32(<8 x i32>, <8 x i32>)

define { <8 x i32>, <8 x i1> } @f(<8 x i32> %a) {
  %v1 = call { <8 x i32>, <8 x i1> } @llvm.smul.with.overflow.v8i32(<8 x i32> %a, <8 x i32> %a)
  ret { <8 x i32>, <8 x i1> } %v1
}
