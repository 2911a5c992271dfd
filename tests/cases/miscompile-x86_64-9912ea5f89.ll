; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [br:bool]'
; verdict: miscompile
; summary: expected 0x7f81, got 0x7fc1
; note: A signalling bfloat NaN that only crosses a block is quieted.
; relevance: ordinary
; because: [it also shows under x86_64 fast -O0]
; unsettled: [what a signalling NaN does]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['br:bool']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': '0x0'
;     '%b': '0x7f81'
;   junk: '0x0'
;   expected: '0x7f81'
;   actual: '0x7fc1'
; ---

define bfloat @f(i1 %a, bfloat %b) {
entry:
  br label %block1
block1:
  br i1 %a, label %block1, label %block2
block2:
  ret bfloat %b
}
