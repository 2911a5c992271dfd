; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 global: wrong code [fshl:int xor:int]'
; verdict: miscompile
; summary: expected 0x7f, got 0xff
; note: Rotating the i8 0x80 left by itself and inverting the result gives 0xff instead of 0x7f.
; relevance: unusual
; because: [llc does not pick GlobalISel for aarch64 at -O2]
; check: execution
; where: aarch64 global
; cause: wrong code
; shape: ['fshl:int', 'xor:int']
; configuration:
;   target: aarch64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': '0x80'
;   junk: '0x0'
;   expected: '0x7f'
;   actual: '0xff'
; ---

declare i8 @llvm.fshl.i8(i8, i8, i8)

define i8 @f(i8 %a) {
  %v1 = call i8 @llvm.fshl.i8(i8 %a, i8 %a, i8 %a)
  %v2 = xor i8 -1, %v1
  ret i8 %v2
}
