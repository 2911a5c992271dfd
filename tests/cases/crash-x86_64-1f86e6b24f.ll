; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+avx512cd -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash x86_64 dag: Do not know how to custom type legalize this operation! UNREACHABLE in X86TargetLowering::ReplaceNodeResults [+avx512cd:cpu vector.compress:vector]'
; verdict: crash
; summary: Do not know how to custom type legalize this operation! UNREACHABLE in X86TargetLowering::ReplaceNodeResults
; note: vector.compress of <8 x i8> reaches unreachable code
; relevance: ordinary
; check: crash
; where: x86_64 dag
; cause: Do not know how to custom type legalize this operation! UNREACHABLE in X86TargetLowering::ReplaceNodeResults
; shape: ['+avx512cd:cpu', 'vector.compress:vector']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +avx512cd
; llvm: 22.1.0
; suspects: ['X86TargetLowering::ReplaceNodeResults', 'DAGCombiner::visitCONCAT_VECTORS', 'DAGTypeLegalizer::CustomWidenLowerNode', 'DAGTypeLegalizer::WidenVectorResult', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     ReplaceNodeResults: t10: v8i8 = vector_compress t6, t7, t9
;     Do not know how to custom type legalize this operation!
;     UNREACHABLE executed at X86ISelLowering.cpp:33995!
; ---

declare <8 x i8> @llvm.experimental.vector.compress.v8i8(<8 x i8>, <8 x i1>, <8 x i8>)

define <8 x i8> @f(<8 x i8> %a, <8 x i1> %b) {
  %v1 = call <8 x i8> @llvm.experimental.vector.compress.v8i8(<8 x i8> %a, <8 x i1> %b, <8 x i8> zeroinitializer)
  ret <8 x i8> %v1
}
