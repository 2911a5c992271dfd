; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash x86_64 dag: Do not know how to scalarize the result of this operator! in DAGTypeLegalizer::ScalarizeVectorResult [vector.compress:odd-vector]'
; verdict: crash
; summary: Do not know how to scalarize the result of this operator! in DAGTypeLegalizer::ScalarizeVectorResult
; note: vector.compress of <1 x i32> cannot be scalarized
; relevance: ordinary
; check: crash
; where: x86_64 dag
; cause: Do not know how to scalarize the result of this operator! in DAGTypeLegalizer::ScalarizeVectorResult
; shape: ['vector.compress:odd-vector']
; targets: [aarch64, x86_64]
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGTypeLegalizer::ScalarizeVectorResult', getCopyFromParts, 'BuildVectorSDNode::isConstantSplat', 'DAGTypeLegalizer::run', 'SelectionDAG::LegalizeTypes', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     ScalarizeVectorResult #0: t9: v1i32 = vector_compress t6, t8, t6
;     LLVM ERROR: Do not know how to scalarize the result of this operator!
; ---

declare <1 x i32> @llvm.experimental.vector.compress.v1i32(<1 x i32>, <1 x i1>, <1 x i32>)

define <1 x i32> @f(<1 x i32> %a, <1 x i1> %b) {
  %v1 = call <1 x i32> @llvm.experimental.vector.compress.v1i32(<1 x i32> %a, <1 x i1> %b, <1 x i32> %a)
  ret <1 x i32> %v1
}
