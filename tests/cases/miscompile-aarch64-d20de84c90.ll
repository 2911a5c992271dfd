; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [minimumnum:bfloat]'
; verdict: miscompile
; summary: expected 0x0, got 0x7fc1
; note: minimumnum of a bfloat and a signalling NaN gives a NaN.
; relevance: ordinary
; unsettled: [what a signalling NaN does]
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['minimumnum:bfloat']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': '0x7f81'
;   junk: '0x0'
;   expected: '0x0'
;   actual: '0x7fc1'
; ---

declare bfloat @llvm.minimumnum.bf16(bfloat, bfloat)

define bfloat @f(bfloat %a) {
  %v1 = call bfloat @llvm.minimumnum.bf16(bfloat 0xR0000, bfloat %a)
  ret bfloat %v1
}
