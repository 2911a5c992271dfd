; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash x86_64 dag: Do not know how to custom type legalize this operation! UNREACHABLE in X86TargetLowering::ReplaceNodeResults [canonicalize:float-vector]'
; verdict: crash
; summary: Do not know how to custom type legalize this operation! UNREACHABLE in X86TargetLowering::ReplaceNodeResults
; note: canonicalize of <2 x float> reaches unreachable code
; relevance: ordinary
; check: crash
; where: x86_64 dag
; cause: Do not know how to custom type legalize this operation! UNREACHABLE in X86TargetLowering::ReplaceNodeResults
; shape: ['canonicalize:float-vector']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['X86TargetLowering::ReplaceNodeResults', 'DAGTypeLegalizer::CustomWidenLowerNode', 'DAGTypeLegalizer::WidenVectorResult', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     ReplaceNodeResults: t5: v2f32 = fcanonicalize t4
;     Do not know how to custom type legalize this operation!
;     UNREACHABLE executed at X86ISelLowering.cpp:33995!
; ---

declare <2 x float> @llvm.canonicalize.v2f32(<2 x float>)

define <2 x float> @f(<2 x float> %a) {
  %v1 = call <2 x float> @llvm.canonicalize.v2f32(<2 x float> %a)
  ret <2 x float> %v1
}
