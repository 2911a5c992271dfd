; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Cannot select load (aarch64)'
; verdict: crash
; summary: Cannot select load (aarch64)
; note: A fifth predicate parameter of <vscale x 2 x i1> cannot be loaded
; relevance: ordinary
; check: crash
; cause: Cannot select load (aarch64)
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['SelectionDAGISel::SelectCodeCommon', 'DAGCombiner::visitLOAD', 'SelectionDAGISel::DoInstructionSelection', 'SelectionDAGISel::CodeGenAndEmitDAG', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     LLVM ERROR: Cannot select: t12: nxv2i1,ch = load<(load (<vscale x 1 x s8>))> t0, t10, undef:i64
;       t10: i64,ch = CopyFromReg t0, Register:i64 %4
;     In function: iseldiff.0
; ---

define <vscale x 2 x i1> @f(<vscale x 16 x i1> %a, <vscale x 16 x i1> %b, <vscale x 2 x i1> %c, <vscale x 2 x i1> %d, <vscale x 2 x i1> %e) "target-features"="+sve2" {
  ret <vscale x 2 x i1> %e
}
