; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash aarch64 dag: Cannot expand DIVFIX! UNREACHABLE in SelectionDAGLegalize::ExpandNode [sdiv.fix:vector]'
; verdict: crash
; summary: Cannot expand DIVFIX! UNREACHABLE in SelectionDAGLegalize::ExpandNode
; note: sdiv.fix of <32 x i8> cannot be expanded
; relevance: ordinary
; check: crash
; where: aarch64 dag
; cause: Cannot expand DIVFIX! UNREACHABLE in SelectionDAGLegalize::ExpandNode
; shape: ['sdiv.fix:vector']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['SelectionDAGLegalize::ExpandNode', performConcatVectorsCombine, 'DAGTypeLegalizer::SplitVecRes_CONCAT_VECTORS', 'SelectionDAGLegalize::LegalizeOp', 'SelectionDAG::Legalize', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     Cannot expand DIVFIX!
;     UNREACHABLE executed at LegalizeDAG.cpp:4175!
; ---

declare <32 x i8> @llvm.sdiv.fix.v32i8(<32 x i8>, <32 x i8>, i32)

define <32 x i8> @f(<32 x i8> %a) {
  %v1 = call <32 x i8> @llvm.sdiv.fix.v32i8(<32 x i8> %a, <32 x i8> %a, i32 4)
  ret <32 x i8> %v1
}
