; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+popcnt -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 global: wrong code [+popcnt:cpu ctpop:wide]'
; verdict: miscompile
; summary: expected 0x0, got 0x10000000000000000
; note: ctpop of i128 sets a bit in the upper half.
; relevance: experimental
; because: [llc does not pick GlobalISel for x86_64]
; check: execution
; where: x86_64 global
; cause: wrong code
; shape: ['+popcnt:cpu', 'ctpop:wide']
; configuration:
;   target: x86_64
;   selector: global
;   opt: 2
;   features: +popcnt
; llvm: 22.1.0
; suspects: ['LegalizerHelper::narrowScalar', 'LegalizerHelper::narrowScalarAddSub', 'LegalizerHelper::narrowScalarCTPOP', 'LegalizerHelper::widenScalarAddSubOverflow', pass 'instruction selection']
; evidence:
;   arguments: {}
;   junk: '0x0'
;   expected: '0x0'
;   actual: '0x10000000000000000'
; ---

declare i128 @llvm.ctpop.i128(i128)

define i128 @f() {
  %v1 = call i128 @llvm.ctpop.i128(i128 0)
  ret i128 %v1
}
