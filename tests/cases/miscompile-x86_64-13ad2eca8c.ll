; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 global: wrong code [store:odd]'
; verdict: miscompile
; summary: expected void, got SIGSEGV
; note: A store of i96 to the last 12 bytes before a guard page segfaults.
; relevance: experimental
; because: [llc does not pick GlobalISel for x86_64, it needs i96]
; check: execution
; where: x86_64 global
; cause: wrong code
; shape: ['store:odd']
; configuration:
;   target: x86_64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': '0x2c5c8e913ff4'
;   junk: '0x0'
;   expected: void
;   actual: SIGSEGV
; ---

define void @f(ptr %a) {
  store i96 0, ptr %a, align 1
  ret void
}
