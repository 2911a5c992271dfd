; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [call:int tailcc:abi]'
; verdict: miscompile
; summary: expected 0x80000000, got 0x0
; note: After a call whose callee pops its stack arguments, a spill is reloaded before the stack pointer is put back.
; relevance: ordinary
; because: [it also shows under aarch64 global -O0]
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['call:int', 'tailcc:abi']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 0
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': '0x80000000'
;     '%b': '0x2c5c8e913000'
;   junk: '0x0'
;   expected: '0x80000000'
;   actual: '0x0'
; ---

define tailcc void @g(ptr %a, i32 %b, i32 %c, i32 %d, i32 %e, i32 %f, i32 %g, i32 %h, i32 %i) {
  ret void
}

define i32 @f(i32 %a, ptr %b) {
  call tailcc void @g(ptr %b, i32 0, i32 %a, i32 %a, i32 %a, i32 %a, i32 %a, i32 %a, i32 0)
  ret i32 %a
}
