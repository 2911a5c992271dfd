; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 fast: wrong code [load:bool sext:int]'
; verdict: miscompile
; summary: expected 0xffffffff, got 0x1
; note: sext of a loaded i1 gives 1 for true
; relevance: unusual
; because: [llc does not pick FastISel for aarch64 at -O0]
; check: execution
; where: aarch64 fast
; cause: wrong code
; shape: ['load:bool', 'sext:int']
; configuration:
;   target: aarch64
;   selector: fast
;   opt: 0
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': '0x2c5c8e9137c0'
;   memory:
;     '0x2c5c8e9137c0': '01'
;   junk: '0x0'
;   expected: '0xffffffff'
;   actual: '0x1'
; ---

define i32 @f(ptr %a) {
  %v1 = load i1, ptr %a, align 1
  %v2 = sext i1 %v1 to i32
  ret i32 %v2
}
