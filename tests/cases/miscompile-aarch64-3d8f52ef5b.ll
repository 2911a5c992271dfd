; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [cmpxchg:wide icmp:wide]'
; verdict: miscompile
; summary: expected 0x1, got 0x0
; note: cmpxchg of i128 changes the flags of an unrelated comparison.
; relevance: ordinary
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['cmpxchg:wide', 'icmp:wide']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': '0x0'
;     '%b': '0x2c5c8e913000'
;     '%c': '0x0'
;   memory:
;     '0x2c5c8e913000': 03 00 00 00 00 00 00 00 33 00 00 00 00 00 00 00
;   junk: '0x0'
;   expected: '0x1'
;   actual: '0x0'
; ---

define i1 @f(i128 %a, ptr %b, i128 %c) {
  %v1 = cmpxchg ptr %b, i128 %a, i128 0 acq_rel acquire, align 16
  %v2 = icmp eq i128 %c, %a
  ret i1 %v2
}
