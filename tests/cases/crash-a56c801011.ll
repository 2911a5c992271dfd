; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: SIGSEGV in TargetLowering::expandVECTOR_COMPRESS'
; verdict: crash
; summary: SIGSEGV in TargetLowering::expandVECTOR_COMPRESS
; note: vector.compress of <4 x x86_fp80> segfaults
; relevance: ordinary
; check: crash
; cause: SIGSEGV in TargetLowering::expandVECTOR_COMPRESS
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['TargetLowering::expandVECTOR_COMPRESS', 'DAGTypeLegalizer::SplitVecRes_VECTOR_COMPRESS', 'DAGTypeLegalizer::SplitVectorResult', pass 'SelectionDAGISel']
; evidence:
;   message: SIGSEGV
; ---

declare <4 x x86_fp80> @llvm.experimental.vector.compress.v4f80(<4 x x86_fp80>, <4 x i1>, <4 x x86_fp80>)

define <4 x x86_fp80> @f(<4 x x86_fp80> %a, <4 x i1> %b) {
  %v1 = call <4 x x86_fp80> @llvm.experimental.vector.compress.v4f80(<4 x x86_fp80> %a, <4 x i1> %b, <4 x x86_fp80> %a)
  ret <4 x x86_fp80> %v1
}
