; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [fadd:float fmul:float]'
; verdict: miscompile
; summary: expected 0x3f800000 (1), got 0x3f800001 (1.00000012)
; note: fmul and fadd are fused when only the fadd has contract.
; relevance: ordinary
; unsettled: [how much the fast-math flags permit]
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['fadd:float', 'fmul:float']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['TargetLowering::getNegatedExpression', 'MachineCombiner::getDepth', 'WorklistRemover::NodeDeleted', 'TargetLowering::getCheaperOrNeutralNegatedExpression', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0xbf800000'
;     '%b': '0x3f800001'
;   junk: '0x0'
;   expected: '0x3f800000'
;   actual: '0x3f800001'
; ---

define float @f(float %a, float %b) {
  %v1 = fmul float %b, 0x3FFFFFFFE0000000
  %v2 = fadd contract float %a, %v1
  ret float %v2
}
