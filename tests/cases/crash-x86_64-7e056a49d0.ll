; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash x86_64 dag: Assertion `VT == N1.getValueType() && "Shift operators return type must be the same as their first arg"'' failed in TargetLowering::SimplifyDemandedBits [bitcast:bfloat fadd:bfloat lshr:int]'
; verdict: crash
; summary: Assertion `VT == N1.getValueType() && "Shift operators return type must be the same as their first arg"' failed in TargetLowering::SimplifyDemandedBits
; note: Demanding only the sign bit of a bfloat cast to i16 asserts
; upstream: https://github.com/llvm/llvm-project/pull/189129
; relevance: ordinary
; check: crash
; where: x86_64 dag
; cause: Assertion `VT == N1.getValueType() && "Shift operators return type must be the same as their first arg"' failed in TargetLowering::SimplifyDemandedBits
; shape: ['bitcast:bfloat', 'fadd:bfloat', 'lshr:int']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['TargetLowering::SimplifyDemandedBits', 'X86TargetLowering::isNarrowingProfitable', 'DAGCombiner::SimplifyDemandedBits', 'DAGCombiner::visitSRL', pass 'SelectionDAGISel']
; evidence:
;   message: 'SelectionDAG.cpp:7844: llvm::SDValue llvm::SelectionDAG::getNode(unsigned int, const llvm::SDLoc&, llvm::EVT, llvm::SDValue, llvm::SDValue, llvm::SDNodeFlags): Assertion `VT == N1.getValueType() && "Shift operators return type must be the same as their first arg"'' failed.'
; ---

define i16 @f(bfloat %a) {
  %v1 = fadd bfloat %a, %a
  %v2 = bitcast bfloat %v1 to i16
  %v3 = lshr i16 %v2, 15
  ret i16 %v3
}
