; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [fptoui:odd-vector store:odd-vector]'
; verdict: miscompile
; summary: expected void; [0x2c5c8e9137c0] = 08, got void; [0x2c5c8e9137c0] = 4c
; note: Storing an fptoui from <2 x float> to <2 x i2> whose first lane is out of range writes 3 for the second lane, which is 2.
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['fptoui:odd-vector', 'store:odd-vector']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': <0xc33c0000, 0x40000000>
;     '%b': '0x2c5c8e9137c0'
;   junk: '0x0'
;   expected: void; [0x2c5c8e9137c0] = 08
;   actual: void; [0x2c5c8e9137c0] = 4c
; ---

define void @f(<2 x float> %a, ptr %b) {
  %v1 = fptoui <2 x float> %a to <2 x i2>
  store <2 x i2> %v1, ptr %b, align 1
  ret void
}
