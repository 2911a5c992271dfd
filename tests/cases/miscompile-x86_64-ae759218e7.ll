; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [add:odd-vector bitcast:odd-vector]'
; verdict: miscompile
; summary: expected <0x10001000100010002, 0x100010001000101>, got <0x1000100010002, 0x1000100010002>
; note: bitcast of a constant <9 x i16> to <2 x i72> takes the wrong bits
; relevance: unusual
; because: ['it needs <2 x i72>, <9 x i16>']
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['add:odd-vector', 'bitcast:odd-vector']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments: {}
;   junk: '0x0'
;   expected: <0x10001000100010002, 0x100010001000101>
;   actual: <0x1000100010002, 0x1000100010002>
; ---

define <2 x i72> @f() {
  %v1 = bitcast <9 x i16> <i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1> to <2 x i72>
  %v2 = add <2 x i72> %v1, <i72 1, i72 1>
  ret <2 x i72> %v2
}
