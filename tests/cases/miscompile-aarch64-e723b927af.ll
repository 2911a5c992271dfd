; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 global: wrong code [add:int icmp:int sub:int]'
; verdict: miscompile
; summary: expected 0x0, got 0x1
; note: b + (a - 2 * b) becomes a - b, and keeps the nsw of the sum.
; relevance: unusual
; because: [llc does not pick GlobalISel for aarch64 at -O2]
; check: execution
; where: aarch64 global
; cause: wrong code
; shape: ['add:int', 'icmp:int', 'sub:int']
; configuration:
;   target: aarch64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; suspects: ['AArch64GISelUtils::isCMN', pass 'peephole-opt', 'CombinerHelper::matchRedundantBinOpInEquality', sForm, 'CombinerHelper::matchSubAddSameReg']
; evidence:
;   arguments:
;     '%a': '0x0'
;     '%b': '0x80000000'
;   junk: '0x0'
;   expected: '0x0'
;   actual: '0x1'
; ---

define i1 @f(i32 %a, i32 %b) {
  %v1 = add i32 %b, %b
  %v2 = sub i32 %a, %v1
  %v3 = add nsw i32 %b, %v2
  %v4 = icmp sgt i32 %v3, 0
  ret i1 %v4
}
