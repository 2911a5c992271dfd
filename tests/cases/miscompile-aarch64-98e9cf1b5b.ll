; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [vector.splice.right:vector]'
; verdict: miscompile
; summary: expected <0x0, 0x8, poison, poison, poison, poison, poison, poison>, got <0x3, 0x0, 0x2, 0x4, 0x3, 0x2, 0x0, 0x8>, at vscale 4
; note: splice.right by the least number of lanes returns its operand, whatever the vscale.
; relevance: unusual
; because: [it needs undef or poison]
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['vector.splice.right:vector']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': <0x3, 0x0, 0x2, 0x4, 0x3, 0x2, 0x0, 0x8>
;   vscale: 4
;   junk: '0x0'
;   expected: <0x0, 0x8, poison, poison, poison, poison, poison, poison>
;   actual: <0x3, 0x0, 0x2, 0x4, 0x3, 0x2, 0x0, 0x8>
; ---

declare <vscale x 2 x i32> @llvm.vector.splice.right.nxv2i32(<vscale x 2 x i32>, <vscale x 2 x i32>, i32)

define <vscale x 2 x i32> @f(<vscale x 2 x i32> %a) "target-features"="+sve" {
  %v1 = call <vscale x 2 x i32> @llvm.vector.splice.right.nxv2i32(<vscale x 2 x i32> %a, <vscale x 2 x i32> poison, i32 2)
  ret <vscale x 2 x i32> %v1
}
