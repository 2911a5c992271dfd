; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [add:int and:int load:int trunc:int zext:int]'
; verdict: miscompile
; summary: expected 0x0, got 0x8000000000000000
; note: An i32 sum of a masked argument and a loaded byte, zero-extended to i64, keeps the upper 32 bits of the argument.
; upstream: https://github.com/llvm/llvm-project/pull/205600
; relevance: unusual
; because: [it is gone after default<O2>]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['add:int', 'and:int', 'load:int', 'trunc:int', 'zext:int']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': '0x8000000000000000'
;     '%b': '0x2c5c8e913000'
;   memory:
;     '0x2c5c8e913000': '00'
;   junk: '0x0'
;   expected: '0x0'
;   actual: '0x8000000000000000'
;   also:
;     unsound-zext: 'nothing clears the upper bits of `%6:gr64 = SUBREG_TO_REG 0, killed %5, %subreg.sub_32bit`, which come from argument: expected 0x0, the MIR gives 0x8000000000000000'
; ---

define i64 @f(i64 %a, ptr %b) {
  %v1 = trunc i64 %a to i32
  %v2 = and i32 %v1, -256
  %v3 = load i8, ptr %b, align 1
  %v4 = zext i8 %v3 to i32
  %v5 = add i32 %v2, %v4
  %v6 = zext i32 %v5 to i64
  ret i64 %v6
}
