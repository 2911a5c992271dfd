; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `ResNo < NumValues && "Illegal result number!"'' failed in DAGCombiner::visitADDO'
; verdict: crash
; summary: Assertion `ResNo < NumValues && "Illegal result number!"' failed in DAGCombiner::visitADDO
; note: Casting the flags of an <8 x i8> uadd.with.overflow with a constant first operand to i8 fails an assertion on a result number.
; relevance: ordinary
; because: [it also shows under x86_64 fast -O0]
; check: crash
; cause: Assertion `ResNo < NumValues && "Illegal result number!"' failed in DAGCombiner::visitADDO
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   message: 'SelectionDAGNodes.h:1116: llvm::EVT llvm::SDNode::getValueType(unsigned int) const: Assertion `ResNo < NumValues && "Illegal result number!"'' failed.'
; ---

declare { <8 x i8>, <8 x i1> } @llvm.uadd.with.overflow.v8i8(<8 x i8>, <8 x i8>)

define i8 @f(<8 x i8> %a) {
  %v1 = call { <8 x i8>, <8 x i1> } @llvm.uadd.with.overflow.v8i8(<8 x i8> <i8 1, i8 1, i8 1, i8 1, i8 1, i8 1, i8 1, i8 1>, <8 x i8> %a)
  %v2 = extractvalue { <8 x i8>, <8 x i1> } %v1, 1
  %v3 = bitcast <8 x i1> %v2 to i8
  ret i8 %v3
}
