; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [uitofp:bfloat]'
; verdict: miscompile
; summary: expected 0x4d01, got 0x4d00
; note: uitofp of i32 to bfloat rounds twice.
; relevance: ordinary
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['uitofp:bfloat']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': '0x8080001'
;   junk: '0x0'
;   expected: '0x4d01'
;   actual: '0x4d00'
; ---

define bfloat @f(i32 %a) {
  %v1 = uitofp i32 %a to bfloat
  ret bfloat %v1
}
