; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -mcpu=thunderx3t110 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Cannot implicitly convert a scalable size to a fixed-width size in `TypeSize::operator ScalarTy()` in TargetLowering::expandUnalignedLoad'
; verdict: crash
; summary: Cannot implicitly convert a scalable size to a fixed-width size in `TypeSize::operator ScalarTy()` in TargetLowering::expandUnalignedLoad
; note: An unaligned load or store of a 256-bit SVE vector aborts under strict alignment
; relevance: ordinary
; check: crash
; cause: Cannot implicitly convert a scalable size to a fixed-width size in `TypeSize::operator ScalarTy()` in TargetLowering::expandUnalignedLoad
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
;   cpu: thunderx3t110
; llvm: 22.1.0
; suspects: ['TargetLowering::expandUnalignedLoad', 'SelectionDAGLegalize::LegalizeLoadOps', 'SelectionDAG::LegalizeOp', pass 'SelectionDAGISel']
; evidence:
;   message: 'LLVM ERROR: Cannot implicitly convert a scalable size to a fixed-width size in `TypeSize::operator ScalarTy()`'
; ---

define <8 x i32> @f(ptr %a) vscale_range(2,2) "target-features"="+sve2" {
  %v1 = load <8 x i32>, ptr %a, align 1
  ret <8 x i32> %v1
}
