; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -mattr=+sve -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [+sve:cpu fmul:half fptoui.sat:half]'
; verdict: miscompile
; summary: expected 0xffffffff, got 0x40000
; note: fptoui.sat of a half times a power of two becomes a fixed-point fcvtzu, which misses the overflow to infinity.
; relevance: ordinary
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['+sve:cpu', 'fmul:half', 'fptoui.sat:half']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
;   features: +sve
; llvm: 22.1.0
; suspects: [checkCVTFixedPointOperandWithFBits, 'DAGCombiner::visitFMUL', performFpToIntCombine, 'TargetLowering::getNegatedExpression', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0x6000'
;   junk: '0x0'
;   expected: '0xffffffff'
;   actual: '0x40000'
; ---

declare i32 @llvm.fptoui.sat.i32.f16(half)

define i32 @f(half %a) {
  %v1 = fmul half %a, 0xH6000
  %v2 = tail call i32 @llvm.fptoui.sat.i32.f16(half %v1)
  ret i32 %v2
}
