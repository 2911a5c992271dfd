; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -mattr=+sve -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [+sve:cpu ldexp:bfloat]'
; verdict: miscompile
; summary: expected 0x8010 (-1.46936794e-39), got 0x800f (-1.37753244e-39)
; note: ldexp of bfloat truncates a subnormal result instead of rounding it.
; relevance: ordinary
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['+sve:cpu', 'ldexp:bfloat']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
;   features: +sve
; llvm: 22.1.0
; suspects: [isTruncateOf, 'DAGCombiner::foldBinOpIntoSelect', foldLogicOfShifts, 'AArch64TargetLowering::LowerSELECT', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0xbeff'
;     '%b': '0xffffff80'
;   junk: '0x0'
;   expected: '0x8010'
;   actual: '0x800f'
; ---

declare bfloat @llvm.ldexp.bf16.i32(bfloat, i32)

define bfloat @f(bfloat %a, i32 %b) {
  %v1 = tail call bfloat @llvm.ldexp.bf16.i32(bfloat %a, i32 %b)
  ret bfloat %v1
}
