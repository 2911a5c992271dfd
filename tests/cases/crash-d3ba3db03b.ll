; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Bad bit width! UNREACHABLE in DAGTypeLegalizer::SplitVecOp_TruncateHelper'
; verdict: crash
; summary: Bad bit width! UNREACHABLE in DAGTypeLegalizer::SplitVecOp_TruncateHelper
; note: sitofp from <4 x i38> to <4 x half> reaches unreachable code.
; relevance: unusual
; because: [it needs <4 x i38>]
; check: crash
; cause: Bad bit width! UNREACHABLE in DAGTypeLegalizer::SplitVecOp_TruncateHelper
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGTypeLegalizer::SplitVecOp_TruncateHelper', 'DAGTypeLegalizer::SplitVectorOperand', 'DAGTypeLegalizer::run', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     Bad bit width!
;     UNREACHABLE executed at MachineValueType.h:445!
; ---

define <4 x half> @f(<4 x i38> %a) {
  %v1 = sitofp <4 x i38> %a to <4 x half>
  ret <4 x half> %v1
}
