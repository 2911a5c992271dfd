; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `VT.isInteger() && N1.getValueType().isInteger() && "Invalid ANY_EXTEND!"'' failed in AArch64TargetLowering::LowerCall'
; verdict: crash
; summary: Assertion `VT.isInteger() && N1.getValueType().isInteger() && "Invalid ANY_EXTEND!"' failed in AArch64TargetLowering::LowerCall
; note: A half argument of a variadic win64cc call asserts.
; relevance: ordinary
; check: crash
; cause: Assertion `VT.isInteger() && N1.getValueType().isInteger() && "Invalid ANY_EXTEND!"' failed in AArch64TargetLowering::LowerCall
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['AArch64TargetLowering::LowerCall', 'TargetLowering::LowerCallTo', 'SelectionDAGBuilder::lowerInvokable', pass 'SelectionDAGISel']
; evidence:
;   message: 'SelectionDAG.cpp:6646: llvm::SDValue llvm::SelectionDAG::getNode(unsigned int, const llvm::SDLoc&, llvm::EVT, llvm::SDValue, llvm::SDNodeFlags): Assertion `VT.isInteger() && N1.getValueType().isInteger() && "Invalid ANY_EXTEND!"'' failed.'
; ---

declare win64cc void @callee2(half, ...)

define void @f(half %a) {
  call win64cc void (half, ...) @callee2(half %a)
  ret void
}
