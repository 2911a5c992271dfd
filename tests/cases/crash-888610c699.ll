; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash: Invalid FP type size. UNREACHABLE in getFltSemanticForLLT'
; verdict: crash
; summary: Invalid FP type size. UNREACHABLE in getFltSemanticForLLT
; note: fadd of an x86_fp80 constant reaches unreachable code
; relevance: experimental
; because: [llc does not pick GlobalISel for x86_64]
; check: crash
; cause: Invalid FP type size. UNREACHABLE in getFltSemanticForLLT
; configuration:
;   target: x86_64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; suspects: [getFltSemanticForLLT, getFConstantVRegValWithLookThrough, 'CombinerHelper::matchConstantFPOp', pass 'X86PreLegalizerCombiner']
; evidence:
;   message: |-
;     Invalid FP type size.
;     UNREACHABLE executed at LowLevelTypeUtils.cpp:86!
; ---

define x86_fp80 @f(x86_fp80 %a) {
  %v1 = fadd x86_fp80 %a, 0xK00000000000000000000
  ret x86_fp80 %v1
}
