; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [call:int coldcc:abi musttail:abi]'
; verdict: miscompile
; summary: expected 0x0 as argument 1 of @outside_5104dccc, got 0x4
; note: A musttail call under coldcc restores an argument register before the jump.
; relevance: ordinary
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['call:int', 'coldcc:abi', 'musttail:abi']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': '0x4'
;   junk: '0x0'
;   expected: 0x0 as argument 1 of @outside_5104dccc
;   actual: '0x4'
; ---

declare void @outside_5104dccc(i32)

define coldcc void @g(i32 %a) {
  call void @outside_5104dccc(i32 %a)
  ret void
}

define coldcc void @h(i32 %a) {
  musttail call coldcc void @g(i32 0)
  ret void
}

define void @f(i32 %a) {
  call coldcc void @h(i32 %a)
  ret void
}
