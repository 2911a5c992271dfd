; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash x86_64 global: Assertion `mutationIsSane(Rule, Query, Mutation) && "legality mutation invalid for match"'' failed in LegalizeRuleSet::apply [ctpop:vector]'
; verdict: crash
; summary: Assertion `mutationIsSane(Rule, Query, Mutation) && "legality mutation invalid for match"' failed in LegalizeRuleSet::apply
; note: A ctpop of <2 x i32> fails an assertion in the legalizer.
; upstream: https://github.com/llvm/llvm-project/issues/220802
; relevance: experimental
; because: [llc does not pick GlobalISel for x86_64]
; check: crash
; where: x86_64 global
; cause: Assertion `mutationIsSane(Rule, Query, Mutation) && "legality mutation invalid for match"' failed in LegalizeRuleSet::apply
; shape: ['ctpop:vector']
; configuration:
;   target: x86_64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; evidence:
;   message: 'LegalizerInfo.cpp:206: llvm::LegalizeActionStep llvm::LegalizeRuleSet::apply(const llvm::LegalityQuery&) const: Assertion `mutationIsSane(Rule, Query, Mutation) && "legality mutation invalid for match"'' failed.'
; ---

declare <2 x i32> @llvm.ctpop.v2i32(<2 x i32>)

define <2 x i32> @f(<2 x i32> %a) {
  %v1 = call <2 x i32> @llvm.ctpop.v2i32(<2 x i32> %a)
  ret <2 x i32> %v1
}
