; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Unsupported store size UNREACHABLE in X86DAGToDAGISel::IsProfitableToFold'
; verdict: crash
; summary: Unsupported store size UNREACHABLE in X86DAGToDAGISel::IsProfitableToFold
; note: A !nontemporal load of one or two bytes that is folded reaches unreachable code
; relevance: ordinary
; check: crash
; cause: Unsupported store size UNREACHABLE in X86DAGToDAGISel::IsProfitableToFold
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['X86DAGToDAGISel::IsProfitableToFold', 'SelectionDAGISel::SelectCodeCommon', 'X86DAGToDAGISel::Select', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     Unsupported store size
;     UNREACHABLE executed at X86ISelDAGToDAG.cpp:568!
; ---

define i1 @f(i1 %a, ptr %b) {
  %v1 = load i1, ptr %b, align 1, !nontemporal !{i32 1}
  %v2 = add i1 %a, %v1
  ret i1 %v2
}
