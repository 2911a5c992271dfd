; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash aarch64 global: Assertion `mutationIsSane(Rule, Query, Mutation) && "legality mutation invalid for match"'' failed in LegalizeRuleSet::apply [vector.splice.right:odd-vector]'
; verdict: crash
; summary: Assertion `mutationIsSane(Rule, Query, Mutation) && "legality mutation invalid for match"' failed in LegalizeRuleSet::apply
; note: splice.right of <3 x i8> asserts
; relevance: unusual
; because: [llc does not pick GlobalISel for aarch64 at -O2, it needs <3 x i8>]
; check: crash
; where: aarch64 global
; cause: Assertion `mutationIsSane(Rule, Query, Mutation) && "legality mutation invalid for match"' failed in LegalizeRuleSet::apply
; shape: ['vector.splice.right:odd-vector']
; configuration:
;   target: aarch64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; suspects: ['LegalizeRuleSet::apply', 'CodeGenPrepare::optimizeCallInst', 'IRTranslator::translateCall', 'LegalizerInfo::getAction', 'LegalizerHelper::legalizeInstrStep', pass 'Legalizer']
; evidence:
;   message: 'LegalizerInfo.cpp:206: llvm::LegalizeActionStep llvm::LegalizeRuleSet::apply(const llvm::LegalityQuery&) const: Assertion `mutationIsSane(Rule, Query, Mutation) && "legality mutation invalid for match"'' failed.'
; ---

declare <3 x i8> @llvm.vector.splice.right.v3i8(<3 x i8>, <3 x i8>, i32)

define <3 x i8> @f(<3 x i8> %a) {
  %v1 = call <3 x i8> @llvm.vector.splice.right.v3i8(<3 x i8> %a, <3 x i8> %a, i32 2)
  ret <3 x i8> %v1
}
