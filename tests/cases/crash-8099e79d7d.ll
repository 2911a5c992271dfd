; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -mattr=+sve -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `VT.isFixedLengthVector() && DAG.getTargetLoweringInfo().isTypeLegal(VT) && "Expected legal fixed length vector!"'' failed in getContainerForFixedLengthVector #9f64'
; verdict: crash
; summary: Assertion `VT.isFixedLengthVector() && DAG.getTargetLoweringInfo().isTypeLegal(VT) && "Expected legal fixed length vector!"' failed in getContainerForFixedLengthVector
; note: constrained.fptoui to <4 x i1> with 256-bit SVE asserts.
; relevance: ordinary
; check: crash
; cause: Assertion `VT.isFixedLengthVector() && DAG.getTargetLoweringInfo().isTypeLegal(VT) && "Expected legal fixed length vector!"' failed in getContainerForFixedLengthVector
; variant: 9f64
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
;   features: +sve
; llvm: 22.1.0
; suspects: [getContainerForFixedLengthVector, 'AArch64TargetLowering::LowerFixedLengthFPToIntToSVE', 'AArch64TargetLowering::LowerVectorFP_TO_INT', pass 'SelectionDAGISel']
; evidence:
;   message: 'AArch64ISelLowering.cpp:30403: llvm::EVT getContainerForFixedLengthVector(llvm::SelectionDAG&, llvm::EVT): Assertion `VT.isFixedLengthVector() && DAG.getTargetLoweringInfo().isTypeLegal(VT) && "Expected legal fixed length vector!"'' failed.'
; ---

declare <4 x i1> @llvm.experimental.constrained.fptoui.v4i1.v4f64(<4 x double>, metadata)

define <4 x i1> @f(<4 x double> %a) strictfp vscale_range(2,16) {
  %v1 = call <4 x i1> @llvm.experimental.constrained.fptoui.v4i1.v4f64(<4 x double> %a, metadata !"fpexcept.maytrap") strictfp
  ret <4 x i1> %v1
}
