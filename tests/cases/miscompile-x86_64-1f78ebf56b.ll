; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 global: wrong code [ret:wide]'
; verdict: miscompile
; summary: expected 0x0, got 0xffffffffffffffff, with junk in bits that the ABI leaves undefined
; note: An i128 argument on the stack is not aligned to 16 bytes.
; relevance: experimental
; because: [llc does not pick GlobalISel for x86_64]
; check: execution
; where: x86_64 global
; cause: wrong code
; shape: ['ret:wide']
; configuration:
;   target: x86_64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; suspects: ['Legalizer::legalizeMachineFunction', 'CallLowering::checkReturn', 'CallLowering::handleAssignments', CC_X86_64_C, pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0x0'
;     '%b': '0x0'
;     '%c': '0x0'
;     '%d': '0x0'
;     '%e': '0x0'
;     '%f': '0x0'
;     '%g': '0x0'
;     '%h': '0x0'
;   junk: '0xffffffffffffffff'
;   expected: '0x0'
;   actual: '0xffffffffffffffff'
; ---

define i128 @f(i8 %a, i64 %b, i64 %c, i64 %d, i64 %e, i32 %f, i8 %g, i128 %h) {
  ret i128 %h
}
