; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: SIGSEGV in DataLayout::getAlignment'
; verdict: crash
; summary: SIGSEGV in DataLayout::getAlignment
; note: A !nontemporal load of <7 x i128> segfaults.
; relevance: unusual
; because: [it needs <7 x i128>]
; check: crash
; cause: SIGSEGV in DataLayout::getAlignment
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DataLayout::getAlignment', performLOADCombine, 'DAGCombiner::combine', pass 'SelectionDAGISel']
; evidence:
;   message: SIGSEGV
; ---

define <7 x i128> @f(ptr %a) {
  %v1 = load <7 x i128>, ptr %a, align 1, !nontemporal !{i32 1}
  ret <7 x i128> %v1
}
