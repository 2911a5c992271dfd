; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [load:odd-vector]'
; verdict: miscompile
; summary: expected <0x402, 0x0, 0x400, 0x30, 0xe01, 0xf0>, got <0x402, 0x4, 0x0, 0x400, 0x304, 0x103>
; note: A load of <6 x i12> returns wrong values in every lane but the first.
; relevance: unusual
; because: [it needs <6 x i12>]
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['load:odd-vector']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': '0x2c5c8e913000'
;   memory:
;     '0x2c5c8e913000': 02 04 00 00 04 03 01 0e 0f
;   junk: '0x0'
;   expected: <0x402, 0x0, 0x400, 0x30, 0xe01, 0xf0>
;   actual: <0x402, 0x4, 0x0, 0x400, 0x304, 0x103>
; ---

define <6 x i12> @f(ptr %a) {
  %v1 = load <6 x i12>, ptr %a, align 1
  ret <6 x i12> %v1
}
