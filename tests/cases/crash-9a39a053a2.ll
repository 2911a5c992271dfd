; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `VT.isVector() == N1.getValueType().isVector() && "ANY_EXTEND result type type should be vector iff the operand " "type is vector!"'' failed in DAGTypeLegalizer::PromoteIntRes_BITCAST'
; verdict: crash
; summary: Assertion `VT.isVector() == N1.getValueType().isVector() && "ANY_EXTEND result type type should be vector iff the operand " "type is vector!"' failed in DAGTypeLegalizer::PromoteIntRes_BITCAST
; note: bitcast of a computed bfloat to <16 x i1> asserts.
; relevance: ordinary
; check: crash
; cause: Assertion `VT.isVector() == N1.getValueType().isVector() && "ANY_EXTEND result type type should be vector iff the operand " "type is vector!"' failed in DAGTypeLegalizer::PromoteIntRes_BITCAST
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGTypeLegalizer::PromoteIntRes_BITCAST', 'DAGTypeLegalizer::PromoteIntegerResult', 'DAGTypeLegalizer::run', pass 'SelectionDAGISel']
; evidence:
;   message: 'SelectionDAG.cpp:6648: llvm::SDValue llvm::SelectionDAG::getNode(unsigned int, const llvm::SDLoc&, llvm::EVT, llvm::SDValue, llvm::SDNodeFlags): Assertion `VT.isVector() == N1.getValueType().isVector() && "ANY_EXTEND result type type should be vector iff the operand " "type is vector!"'' failed.'
; ---

declare bfloat @llvm.fabs.bf16(bfloat)

define <16 x i1> @f(bfloat %a) {
  %v1 = call bfloat @llvm.fabs.bf16(bfloat %a)
  %v2 = bitcast bfloat %v1 to <16 x i1>
  ret <16 x i1> %v2
}
