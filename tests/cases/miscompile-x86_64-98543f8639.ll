; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [call:float tail:abi]'
; verdict: miscompile
; summary: expected nothing on the x87 stack at the return, got st(0)
; note: A tail call whose result has a third float, unused, leaves it on the x87 stack.
; relevance: ordinary
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['call:float', 'tail:abi']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments: {}
;   supplied:
;     '@callee1': 0x0, 0x7628d11d45de7e82, 0xfff4000000000000
;   junk: '0x0'
;   expected: nothing on the x87 stack at the return
;   actual: st(0)
; ---

declare [3 x float] @callee1()

define float @f() {
  %v1 = tail call [3 x float] @callee1()
  %v2 = extractvalue [3 x float] %v1, 0
  ret float %v2
}
