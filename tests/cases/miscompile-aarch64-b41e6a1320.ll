; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 global: volatile load doubled [insertelement:vector load:int shufflevector:vector]'
; verdict: miscompile
; summary: the IR has 1 of the kind 'volatile 32-bit load', and the selected MIR has 2
; note: A volatile load that is folded into its user is made twice.
; relevance: ordinary
; check: accesses
; where: aarch64 global
; cause: volatile load doubled
; shape: ['insertelement:vector', 'load:int', 'shufflevector:vector']
; configuration:
;   target: aarch64
;   selector: global
;   opt: 0
; llvm: 22.1.0
; suspects: ['TwoAddressInstructionImpl::scanUses', 'AArch64RegisterBankInfo::onlyDefinesFP', 'AArch64InstructionSelector::select', 'AArch64RegisterBankInfo::getInstrMapping']
; evidence:
;   accesses:
;   - 'LDRSui :: (volatile load (s32) from %ir.a)'
;   - 'LD1Rv2s :: (volatile load (s32) from %ir.a)'
; ---

define <2 x i32> @f(ptr %a) {
  %v1 = load volatile i32, ptr %a, align 4
  %v2 = insertelement <2 x i32> poison, i32 %v1, i32 0
  %v3 = shufflevector <2 x i32> %v2, <2 x i32> zeroinitializer, <2 x i32> zeroinitializer
  ret <2 x i32> %v3
}
