; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `(NumElts % EltSizeInBits) == _ && "Unexpected integer scale"'' failed in combineToExtendBoolVectorInReg'
; verdict: crash
; summary: Assertion `(NumElts % EltSizeInBits) == _ && "Unexpected integer scale"' failed in combineToExtendBoolVectorInReg
; note: select on a <12 x i1> cast from i12 asserts
; relevance: unusual
; because: ['it needs <12 x i8>, i12, <12 x i1>']
; check: crash
; cause: Assertion `(NumElts % EltSizeInBits) == _ && "Unexpected integer scale"' failed in combineToExtendBoolVectorInReg
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   message: 'X86ISelLowering.cpp:47610: llvm::SDValue combineToExtendBoolVectorInReg(unsigned int, const llvm::SDLoc&, llvm::EVT, llvm::SDValue, llvm::SelectionDAG&, llvm::TargetLowering::DAGCombinerInfo&, const llvm::X86Subtarget&): Assertion `(NumElts % EltSizeInBits) == 0 && "Unexpected integer scale"'' failed.'
; ---

define <12 x i8> @f(i12 %a, <12 x i8> %b, <12 x i8> %c) {
  %v1 = bitcast i12 %a to <12 x i1>
  %v2 = select <12 x i1> %v1, <12 x i8> %c, <12 x i8> %b
  ret <12 x i8> %v2
}
