; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [umul.fix.sat:wide]'
; verdict: miscompile
; summary: expected 0x200000000000000000000, got 0xffffffffffffffffffffffffffffffff
; note: umul.fix.sat of i128 saturates a product that fits.
; relevance: ordinary
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['umul.fix.sat:wide']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': '0x4000000000000000000000'
;   junk: '0x0'
;   expected: '0x200000000000000000000'
;   actual: '0xffffffffffffffffffffffffffffffff'
; ---

declare i128 @llvm.umul.fix.sat.i128(i128, i128, i32)

define i128 @f(i128 %a) {
  %v1 = call i128 @llvm.umul.fix.sat.i128(i128 %a, i128 %a, i32 91)
  ret i128 %v1
}
