; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `VT.isInteger() == MemVT.isInteger() && "Cannot convert from FP to Int or Int -> FP!"'' failed in AArch64TargetLowering::LowerFormalArguments'
; verdict: crash
; summary: Assertion `VT.isInteger() == MemVT.isInteger() && "Cannot convert from FP to Int or Int -> FP!"' failed in AArch64TargetLowering::LowerFormalArguments
; note: A bfloat stack parameter of a variadic win64cc function asserts.
; relevance: ordinary
; check: crash
; cause: Assertion `VT.isInteger() == MemVT.isInteger() && "Cannot convert from FP to Int or Int -> FP!"' failed in AArch64TargetLowering::LowerFormalArguments
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['AArch64TargetLowering::LowerFormalArguments', 'SelectionDAGISel::LowerArguments', 'SelectionDAGISel::SelectAllBasicBlocks', pass 'SelectionDAGISel']
; evidence:
;   message: 'SelectionDAG.cpp:9848: llvm::SDValue llvm::SelectionDAG::getLoad(llvm::ISD::MemIndexedMode, llvm::ISD::LoadExtType, llvm::EVT, const llvm::SDLoc&, llvm::SDValue, llvm::SDValue, llvm::SDValue, llvm::EVT, llvm::MachineMemOperand*): Assertion `VT.isInteger() == MemVT.isInteger() && "Cannot convert from FP to Int or Int -> FP!"'' failed.'
; ---

define win64cc void @f(i128 %a, i128 %b, bfloat %c, [3 x double] %d, bfloat %e, ...) {
  ret void
}
