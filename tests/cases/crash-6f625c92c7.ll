; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `VT.isFixedLengthVector() && DAG.getTargetLoweringInfo().isTypeLegal(VT) && "Expected legal fixed length vector!"'' failed in getContainerForFixedLengthVector'
; verdict: crash
; summary: Assertion `VT.isFixedLengthVector() && DAG.getTargetLoweringInfo().isTypeLegal(VT) && "Expected legal fixed length vector!"' failed in getContainerForFixedLengthVector
; note: vector.compress of <16 x half> with 256-bit SVE asserts
; relevance: ordinary
; check: crash
; cause: Assertion `VT.isFixedLengthVector() && DAG.getTargetLoweringInfo().isTypeLegal(VT) && "Expected legal fixed length vector!"' failed in getContainerForFixedLengthVector
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: [getContainerForFixedLengthVector, 'AArch64TargetLowering::LowerFixedLengthVectorIntExtendToSVE', 'VectorLegalizer::LegalizeOp']
; evidence:
;   message: 'AArch64ISelLowering.cpp:30403: llvm::EVT getContainerForFixedLengthVector(llvm::SelectionDAG&, llvm::EVT): Assertion `VT.isFixedLengthVector() && DAG.getTargetLoweringInfo().isTypeLegal(VT) && "Expected legal fixed length vector!"'' failed.'
; ---

declare <16 x half> @llvm.experimental.vector.compress.v16f16(<16 x half>, <16 x i1>, <16 x half>)

define <16 x half> @f(<16 x half> %a, <16 x i1> %b) vscale_range(2,16) "target-features"="+sve" {
  %v1 = call <16 x half> @llvm.experimental.vector.compress.v16f16(<16 x half> %a, <16 x i1> %b, <16 x half> <half 0xH0000, half 0xH0000, half 0xH0000, half 0xH0000, half 0xH0000, half 0xH0000, half 0xH0000, half 0xH0000, half 0xH0000, half 0xHFE00, half 0xH0000, half 0xH0000, half 0xH0000, half 0xH0000, half 0xHFE00, half 0xH0000>)
  ret <16 x half> %v1
}
