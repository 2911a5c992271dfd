; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash x86_64 global: hang [store:vector]'
; verdict: crash
; summary: hang
; note: Compiling a store of a zero <4 x i8> does not finish within the time limit.
; relevance: experimental
; because: [llc does not pick GlobalISel for x86_64]
; check: crash
; where: x86_64 global
; cause: hang
; shape: ['store:vector']
; configuration:
;   target: x86_64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; evidence:
;   message: LLVM did not finish within its limit of CPU time
; ---

define void @f(ptr %a) {
  store <4 x i8> zeroinitializer, ptr %a, align 4
  ret void
}
