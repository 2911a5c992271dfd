; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash aarch64 dag: Assertion `!TLI.isOperationExpand(ISD::SELECT, VT) && "Cannot expand ISD::SELECT_CC when ISD::SELECT also needs to be " "expanded."'' failed in SelectionDAGLegalize::ExpandNode [fcmp:half select:half]'
; verdict: crash
; summary: Assertion `!TLI.isOperationExpand(ISD::SELECT, VT) && "Cannot expand ISD::SELECT_CC when ISD::SELECT also needs to be " "expanded."' failed in SelectionDAGLegalize::ExpandNode
; note: select on a fast comparison of <8 x half> asserts
; relevance: ordinary
; check: crash
; where: aarch64 dag
; cause: Assertion `!TLI.isOperationExpand(ISD::SELECT, VT) && "Cannot expand ISD::SELECT_CC when ISD::SELECT also needs to be " "expanded."' failed in SelectionDAGLegalize::ExpandNode
; shape: ['fcmp:half', 'select:half']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['SelectionDAGLegalize::ExpandNode', foldVSelectToSignBitSplatMask, 'DAGCombiner::foldSelectToABD', 'SelectionDAGLegalize::LegalizeOp', 'SelectionDAG::Legalize', pass 'SelectionDAGISel']
; evidence:
;   message: 'LegalizeDAG.cpp:4424: bool {anonymous}::SelectionDAGLegalize::ExpandNode(llvm::SDNode*): Assertion `!TLI.isOperationExpand(ISD::SELECT, VT) && "Cannot expand ISD::SELECT_CC when ISD::SELECT also needs to be " "expanded."'' failed.'
; ---

define <8 x half> @f(<8 x half> %a, <8 x half> %b, <8 x half> %c, <8 x half> %d) {
  %v1 = fcmp fast ult <8 x half> %b, %a
  %v2 = select <8 x i1> %v1, <8 x half> %c, <8 x half> %d
  ret <8 x half> %v2
}
