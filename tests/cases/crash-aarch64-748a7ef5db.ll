; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash aarch64 global: Assertion `mutationIsSane(Rule, Query, Mutation) && "legality mutation invalid for match"'' failed in LegalizeRuleSet::apply [ctlz:mask]'
; verdict: crash
; summary: Assertion `mutationIsSane(Rule, Query, Mutation) && "legality mutation invalid for match"' failed in LegalizeRuleSet::apply
; note: A ctlz of <2 x i1> fails an assertion in the legalizer.
; upstream: https://github.com/llvm/llvm-project/pull/189371
; relevance: ordinary
; check: crash
; where: aarch64 global
; cause: Assertion `mutationIsSane(Rule, Query, Mutation) && "legality mutation invalid for match"' failed in LegalizeRuleSet::apply
; shape: ['ctlz:mask']
; configuration:
;   target: aarch64
;   selector: global
;   opt: 0
; llvm: 22.1.0
; evidence:
;   message: 'LegalizerInfo.cpp:206: llvm::LegalizeActionStep llvm::LegalizeRuleSet::apply(const llvm::LegalityQuery&) const: Assertion `mutationIsSane(Rule, Query, Mutation) && "legality mutation invalid for match"'' failed.'
; ---

declare <2 x i1> @llvm.ctlz.v2i1(<2 x i1>, i1)

define <2 x i1> @f(<2 x i1> %a) {
  %v1 = call <2 x i1> @llvm.ctlz.v2i1(<2 x i1> %a, i1 true)
  ret <2 x i1> %v1
}
