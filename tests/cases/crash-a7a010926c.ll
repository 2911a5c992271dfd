; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `false && "CSEInfo is not consistent. Likely missing calls to " "observer on mutations."'' failed in Combiner'
; verdict: crash
; summary: Assertion `false && "CSEInfo is not consistent. Likely missing calls to " "observer on mutations."' failed in Combiner
; note: fptrunc of a constant <3 x double> asserts in the combiner's CSE.
; relevance: unusual
; because: [llc does not pick GlobalISel for aarch64 at -O2, 'it needs <3 x half>, <3 x double>']
; check: crash
; cause: Assertion `false && "CSEInfo is not consistent. Likely missing calls to " "observer on mutations."' failed in Combiner
; configuration:
;   target: aarch64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; suspects: ['Combiner::combineMachineInstrs', 'AArch64PostLegalizerCombiner::runOnMachineFunction', 'MachineFunctionPass::runOnFunction', pass 'AArch64PostLegalizerCombiner']
; evidence:
;   message: |-
;     CSEMap mismatch, InstrMapping has MIs without corresponding Nodes in CSEMap:
;     %17:_(s16), %18:_(s16), %19:_(s16), %20:_(s16) = G_UNMERGE_VALUES %26:_(<4 x s16>)
;     Combiner.cpp:348: bool llvm::Combiner::combineMachineInstrs(): Assertion `false && "CSEInfo is not consistent. Likely missing calls to " "observer on mutations."' failed.
; ---

define void @f(ptr %a) {
  %v1 = fptrunc <3 x double> zeroinitializer to <3 x half>
  store <3 x half> %v1, ptr %a, align 1
  ret void
}
