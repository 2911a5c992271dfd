; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 global: wrong code [ctlz:vector lshr:vector]'
; verdict: miscompile
; summary: expected <0x0, poison>, got <0x4, 0x0>
; note: lshr of <2 x i32> with one amount out of range is wrong in the other lane
; relevance: unusual
; because: [llc does not pick GlobalISel for aarch64 at -O2, it needs undef or poison]
; check: execution
; where: aarch64 global
; cause: wrong code
; shape: ['ctlz:vector', 'lshr:vector']
; configuration:
;   target: aarch64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': <0x4, 0x0>
;   junk: '0x0'
;   expected: <0x0, poison>
;   actual: <0x4, 0x0>
; ---

declare <2 x i32> @llvm.ctlz.v2i32(<2 x i32>, i1)

define <2 x i32> @f(<2 x i32> %a) {
  %v1 = call <2 x i32> @llvm.ctlz.v2i32(<2 x i32> %a, i1 true)
  %v2 = lshr <2 x i32> %v1, <i32 14, i32 203327685>
  ret <2 x i32> %v2
}
