; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash x86_64 dag: Do not know how to widen this operator''s operand! in DAGTypeLegalizer::WidenVectorOperand [experimental.constrained.ldexp:float-vector]'
; verdict: crash
; summary: Do not know how to widen this operator's operand! in DAGTypeLegalizer::WidenVectorOperand
; note: The exponents of a constrained.ldexp of <2 x double> cannot be widened.
; relevance: ordinary
; check: crash
; where: x86_64 dag
; cause: Do not know how to widen this operator's operand! in DAGTypeLegalizer::WidenVectorOperand
; shape: ['experimental.constrained.ldexp:float-vector']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGTypeLegalizer::WidenVectorOperand', 'DAGTypeLegalizer::run', 'SelectionDAG::LegalizeTypes', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     WidenVectorOperand op #2: t7: v2f64,ch = strict_fldexp nofpexcept t0, t2, t6
;     LLVM ERROR: Do not know how to widen this operator's operand!
; ---

declare <2 x double> @llvm.experimental.constrained.ldexp.v2f64.v2i32(<2 x double>, <2 x i32>, metadata, metadata)

define <2 x double> @f(<2 x double> %a, <2 x i32> %b) strictfp {
  %v1 = call <2 x double> @llvm.experimental.constrained.ldexp.v2f64.v2i32(<2 x double> %a, <2 x i32> %b, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  ret <2 x double> %v1
}
