; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 global: wrong code [store:odd-vector]'
; verdict: miscompile
; summary: expected void; [0x2c5c8e913000] = 81 00, got void; [0x2c5c8e913000] = 01 01
; note: A store of <2 x i7> writes one byte for each lane instead of packing the lanes into 14 bits.
; relevance: unusual
; because: [llc does not pick GlobalISel for aarch64 at -O2, it needs <2 x i7>]
; check: execution
; where: aarch64 global
; cause: wrong code
; shape: ['store:odd-vector']
; configuration:
;   target: aarch64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': '0x2c5c8e913000'
;   junk: '0x0'
;   expected: void; [0x2c5c8e913000] = 81 00
;   actual: void; [0x2c5c8e913000] = 01 01
; ---

define void @f(ptr %a) {
  store <2 x i7> <i7 1, i7 1>, ptr %a, align 1
  ret void
}
