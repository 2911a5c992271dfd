; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+soft-float -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `EltSize * _ == EltVT.getFixedSizeInBits() && "Converting bits to bytes lost precision"'' failed in TargetLowering #100b'
; verdict: crash
; summary: Assertion `EltSize * _ == EltVT.getFixedSizeInBits() && "Converting bits to bytes lost precision"' failed in TargetLowering
; note: extract.last.active of <3 x i32> asserts where its mask is split
; relevance: unusual
; because: ['it needs <3 x i32>, <3 x i1>']
; check: crash
; cause: Assertion `EltSize * _ == EltVT.getFixedSizeInBits() && "Converting bits to bytes lost precision"' failed in TargetLowering
; variant: 100b
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +soft-float
; llvm: 22.1.0
; suspects: ['TargetLowering::getVectorSubVecPointer', 'DAGTypeLegalizer::SplitVecRes_INSERT_SUBVECTOR', 'DAGTypeLegalizer::SplitVectorResult', pass 'SelectionDAGISel']
; evidence:
;   message: 'TargetLowering.cpp:10804: llvm::SDValue llvm::TargetLowering::getVectorSubVecPointer(llvm::SelectionDAG&, llvm::SDValue, llvm::EVT, llvm::EVT, llvm::SDValue, llvm::SDNodeFlags) const: Assertion `EltSize * 8 == EltVT.getFixedSizeInBits() && "Converting bits to bytes lost precision"'' failed.'
; ---

declare i32 @llvm.experimental.vector.extract.last.active.v3i32(<3 x i32>, <3 x i1>, i32)

define i32 @f(<3 x i32> %a, <3 x i1> %b, i32 %c) {
  %v1 = call i32 @llvm.experimental.vector.extract.last.active.v3i32(<3 x i32> %a, <3 x i1> %b, i32 %c)
  ret i32 %v1
}
