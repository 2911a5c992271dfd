; RUN: llc -mtriple=msp430 -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -print-after=finalize-isel -o - %s
; ---
; format: 1
; signature: 'unsound-zext msp430 dag: subreg_8bit of an argument''s register'
; verdict: unsound-zext
; summary: 'nothing clears the upper bits of `%6:gr16 = SUBREG_TO_REG 0, killed %5, %subreg.subreg_8bit`: when the register of %a holds 0xd04 the MIR returns that, and not 0x4 (compiled, not executed)'
; note: On MSP430, the MIR for a select of i8 arguments, zero-extended to i16, never clears the upper byte.
; relevance: ordinary
; because: [it also shows under msp430 fast -O0]
; check: targets
; where: msp430 dag
; cause: subreg_8bit of an argument's register
; configuration:
;   target: msp430
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   instruction: '%6:gr16 = SUBREG_TO_REG 0, killed %5, %subreg.subreg_8bit'
;   arguments:
;     '%a': '0x4'
;     '%b': '0x5'
;     '%c': '0x1'
;   junk: '0xdeadbeefcafef00d'
;   expected: '0x4'
;   actual: '0xd04'
; ---

define i16 @f(i8 %a, i8 %b, i1 %c) {
  %v1 = select i1 %c, i8 %a, i8 %b
  %v2 = zext i8 %v1 to i16
  ret i16 %v2
}
