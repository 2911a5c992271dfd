; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [call:wide tailcc:abi]'
; verdict: miscompile
; summary: expected void, got SIGSEGV
; note: A tailcc call with i128 stack arguments leaves a wrong stack pointer.
; upstream: https://github.com/llvm/llvm-project/issues/105223
; relevance: ordinary
; because: [it also shows under x86_64 fast -O0]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['call:wide', 'tailcc:abi']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': '0x0'
;     '%b': '0x4'
;     '%c': '0x2c5c8e913ff0'
;   junk: '0x0'
;   expected: void
;   actual: SIGSEGV
; ---

define tailcc void @g(i32 %a, i128 %b, i128 %c, i32 %d, i128 %e, ptr %f) {
  ret void
}

define void @f(i128 %a, i32 %b, ptr %c) {
  call tailcc void @g(i32 %b, i128 %a, i128 %a, i32 %b, i128 %a, ptr %c)
  ret void
}
