; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 global: wrong code [call:bool call:wide tail:abi tailcc:abi]'
; verdict: miscompile
; summary: expected a return, got invalid memory fetch
; note: A tailcc tail call with i128 arguments returns to a wrong address.
; upstream: https://github.com/llvm/llvm-project/pull/213811
; relevance: ordinary
; check: execution
; where: aarch64 global
; cause: wrong code
; shape: ['call:bool', 'call:wide', 'tail:abi', 'tailcc:abi']
; configuration:
;   target: aarch64
;   selector: global
;   opt: 0
; llvm: 22.1.0
; evidence:
;   arguments: {}
;   junk: '0x0'
;   expected: void
;   actual: invalid memory fetch
; ---

define tailcc void @g(i32 %a, i128 %b, i128 %c) {
  ret void
}

define tailcc void @h() {
  tail call tailcc void @g(i32 0, i128 0, i128 0)
  ret void
}

define void @f() {
  call tailcc void @h()
  ret void
}
