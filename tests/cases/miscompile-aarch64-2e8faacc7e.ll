; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [uitofp:bfloat]'
; verdict: miscompile
; summary: expected 0x4f29 (2.8353495e+09), got 0x4f28 (2.81857229e+09) in lane 0
; note: uitofp and sitofp of <2 x i32> to bfloat round twice.
; relevance: ordinary
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['uitofp:bfloat']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['AArch64TargetLowering::LowerVectorINT_TO_FP', 'AArch64TargetLowering::LowerINT_TO_FP', isConstOrConstSplat, 'AArch64TargetLowering::LowerFP_ROUND', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': <0xa8800001, 0x29a00000>
;   junk: '0x0'
;   expected: <0x4f29, 0x4e26>
;   actual: <0x4f28, 0x4e26>
; ---

define <2 x bfloat> @f(<2 x i32> %a) {
  %v1 = uitofp <2 x i32> %a to <2 x bfloat>
  ret <2 x bfloat> %v1
}
