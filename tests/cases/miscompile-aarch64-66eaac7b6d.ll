; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [abs:vector masked.load:vector]'
; verdict: miscompile
; summary: expected <0x0, 0x7fffffff, 0x0, 0x3d420d22>, got <0x0, 0x80000001, 0x0, 0x3d420d22>, at vscale 2
; note: A masked.load that is then sign-extended does not extend the lanes that are off.
; relevance: ordinary
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['abs:vector', 'masked.load:vector']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': <0x0, 0x0, 0x0, 0x1>
;     '%b': <0x0, 0x80000001, 0x0, 0x2>
;     '%c': '0x2c5c8e9137c0'
;   memory:
;     '0x2c5c8e9137cc': de f2 bd c2
;   vscale: 2
;   junk: '0x0'
;   expected: <0x0, 0x7fffffff, 0x0, 0x3d420d22>
;   actual: <0x0, 0x80000001, 0x0, 0x3d420d22>
; ---

declare <vscale x 2 x i32> @llvm.masked.load.nxv2i32.p0(ptr, i32, <vscale x 2 x i1>, <vscale x 2 x i32>)
declare <vscale x 2 x i32> @llvm.abs.nxv2i32(<vscale x 2 x i32>, i1)

define <vscale x 2 x i32> @f(<vscale x 2 x i1> %a, <vscale x 2 x i32> %b, ptr %c) "target-features"="+sve" {
  %v1 = call <vscale x 2 x i32> @llvm.masked.load.nxv2i32.p0(ptr %c, i32 1, <vscale x 2 x i1> %a, <vscale x 2 x i32> %b)
  %v2 = call <vscale x 2 x i32> @llvm.abs.nxv2i32(<vscale x 2 x i32> %v1, i1 false)
  ret <vscale x 2 x i32> %v2
}
