; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [fcmp:float select:float] #1aa3'
; verdict: miscompile
; summary: expected 0x0 (0), got 0x80000000 (-0)
; note: 'x == 0.0 ? 0.0 : x becomes x when only the fcmp has nsz.'
; relevance: ordinary
; unsettled: [how much the fast-math flags permit]
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['fcmp:float', 'select:float']
; variant: 1aa3
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['AArch64TargetLowering::LowerSELECT_CC', performCSELCombine, GenericFloatingPointPredicateUtils, foldFCmpToFPClassTest, pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0x80000000'
;   junk: '0x0'
;   expected: '0x0'
;   actual: '0x80000000'
; ---

define float @f(float %a) {
  %v1 = fcmp nsz oeq float %a, 0x0000000000000000
  %v2 = select i1 %v1, float 0x0000000000000000, float %a
  ret float %v2
}
