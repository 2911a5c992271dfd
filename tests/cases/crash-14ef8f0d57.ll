; RUN: llc -mtriple=aarch64_be-unknown-linux-gnu -O2 -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `!NodePtr->isKnownSentinel()'' failed in DomTreeBuilder::SemiNCAInfo'
; verdict: crash
; summary: Assertion `!NodePtr->isKnownSentinel()' failed in DomTreeBuilder::SemiNCAInfo
; note: Any function asserts on its way back to SelectionDAG
; relevance: unusual
; because: [llc does not pick GlobalISel for aarch64_be at -O2]
; check: crash
; cause: Assertion `!NodePtr->isKnownSentinel()' failed in DomTreeBuilder::SemiNCAInfo
; configuration:
;   target: aarch64_be
;   selector: global
;   opt: 2
;   other_triple: aarch64_be-unknown-linux-gnu
; llvm: 22.1.0
; suspects: ['DomTreeBuilder::SemiNCAInfo', 'MachineDominatorTreeWrapperPass::runOnMachineFunction', 'MachineFunctionPass::runOnFunction', pass 'MachineDominatorTreeWrapperPass']
; evidence:
;   message: 'ilist_iterator.h:168: llvm::ilist_iterator<OptionsT, IsReverse, IsConst>::reference llvm::ilist_iterator<OptionsT, IsReverse, IsConst>::operator*() const [with OptionsT = llvm::ilist_detail::node_options<llvm::MachineBasicBlock, true, false, void, false, void>; bool IsReverse = false; bool IsConst = false; llvm::ilist_iterator<OptionsT, IsReverse, IsConst>::reference = llvm::MachineBasicBlock&]: Assertion `!NodePtr->isKnownSentinel()'' failed.'
; ---

define void @f() {
  ret void
}
