; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `isSimple() && "Expected a SimpleValueType!"'' failed in TargetLowering::expandIS_FPCLASS'
; verdict: crash
; summary: Assertion `isSimple() && "Expected a SimpleValueType!"' failed in TargetLowering::expandIS_FPCLASS
; note: is.fpclass of <2 x x86_fp80> asserts.
; relevance: ordinary
; because: [it also shows under x86_64 fast -O0]
; check: crash
; cause: Assertion `isSimple() && "Expected a SimpleValueType!"' failed in TargetLowering::expandIS_FPCLASS
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['TargetLowering::expandIS_FPCLASS', 'SelectionDAGBuilder::visitIntrinsicCall', 'SelectionDAGBuilder::visit', pass 'SelectionDAGISel']
; evidence:
;   message: 'ValueTypes.h:317: llvm::MVT llvm::EVT::getSimpleVT() const: Assertion `isSimple() && "Expected a SimpleValueType!"'' failed.'
; ---

declare <2 x i1> @llvm.is.fpclass.v2f80(<2 x x86_fp80>, i32)

define <2 x i1> @f(<2 x x86_fp80> %a) {
  %v1 = call <2 x i1> @llvm.is.fpclass.v2f80(<2 x x86_fp80> %a, i32 4)
  ret <2 x i1> %v1
}
