; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 fast: wrong code [sext:int signext:argument]'
; verdict: miscompile
; summary: expected 0x0, got 0xa5c3961e00000000, with junk in bits that the ABI leaves undefined
; note: A signext i32 argument, sign-extended to i64, keeps whatever the caller left in the upper half of the register.
; upstream: https://github.com/llvm/llvm-project/issues/205830
; check: execution
; where: aarch64 fast
; cause: wrong code
; shape: ['sext:int', 'signext:argument']
; configuration:
;   target: aarch64
;   selector: fast
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': '0x0'
;   junk: '0xa5c3961e78b4d2e1'
;   expected: '0x0'
;   actual: '0xa5c3961e00000000'
;   also:
;     unsound-zext: 'nothing clears the upper bits of `%3:gpr64 = SUBREG_TO_REG 0, %1, %subreg.sub_32`, which come from argument: expected 0x1, the MIR gives 0xffffffff00000001'
; ---

define i64 @f(i32 signext %a) {
  %v1 = sext i32 %a to i64
  ret i64 %v1
}
