; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [fadd:bfloat]'
; verdict: miscompile
; summary: expected 0xc722 (-41472), got 0xc721 (-41216) in lane 5
; note: Arithmetic on <8 x bfloat> breaks ties by a bit of an operand, not of the result.
; relevance: ordinary
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['fadd:bfloat']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['TargetLowering::getNegatedExpression', 'AArch64DAGToDAGISel::CheckPatternPredicate', 'SelectionDAGISel::SelectCodeCommon', 'AArch64ExpandPseudo::expandMI', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': <0xc7d3, 0x3560, 0x7fff, 0xc780, 0x4160, 0xc300, 0xc2c0, 0x4b80>
;     '%b': <0x4b80, 0xe574, 0x5f00, 0x8, 0x1, 0xc721, 0x0, 0x8000>
;   junk: '0x0'
;   expected: <0x4b7e, 0xe574, 0x7fd5, 0xc780, 0x4160, 0xc722, 0xc2c0, 0x4b80>
;   actual: <0x4b7e, 0xe574, 0x7fff, 0xc780, 0x4160, 0xc721, 0xc2c0, 0x4b80>
; ---

define <8 x bfloat> @f(<8 x bfloat> %a, <8 x bfloat> %b) {
  %v1 = fadd <8 x bfloat> %a, %b
  ret <8 x bfloat> %v1
}
