; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -verify-machineinstrs -o - %s
; ---
; format: 1
; signature: 'crash: Bad machine code: Displacement in address must fit into _-bit signed integer LEA64_32r (x86_64)'
; verdict: crash
; summary: 'Bad machine code: Displacement in address must fit into _-bit signed integer LEA64_32r (x86_64)'
; note: add of -1 and an i32, with the constant on the left, fails the machine verifier
; relevance: experimental
; because: [llc does not pick FastISel for x86_64 at -O2]
; check: verifier
; cause: 'Bad machine code: Displacement in address must fit into _-bit signed integer LEA64_32r (x86_64)'
; configuration:
;   target: x86_64
;   selector: fast
;   opt: 2
; llvm: 22.1.0
; evidence:
;   message: |-
;     # After Two-Address instruction pass
;     *** Bad machine code: Displacement in address must fit into 32-bit signed integer ***
;     - function:    iseldiff.0
;     - basic block: %bb.0  (0x55ded87ef6b8)
;     - instruction: %3:gr32 = LEA64_32r killed %4:gr64, 1, $noreg, 4294967295, $noreg
;     LLVM ERROR: Found 1 machine code errors.
; ---

define i32 @f(i32 %a) {
  %v1 = add i32 -1, %a
  ret i32 %v1
}
