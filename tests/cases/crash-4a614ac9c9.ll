; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: SIGABRT in X86TargetLowering::LowerCall'
; verdict: crash
; summary: SIGABRT in X86TargetLowering::LowerCall
; note: A musttail call with a byval argument under win64cc aborts
; relevance: ordinary
; check: crash
; cause: SIGABRT in X86TargetLowering::LowerCall
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['X86TargetLowering::LowerCall', 'TargetLowering::LowerCallTo', 'SelectionDAGBuilder::lowerInvokable', pass 'SelectionDAGISel']
; evidence:
;   message: SIGABRT
; ---

declare win64cc void @callee4(ptr byval([7 x i16]))

define win64cc void @f(ptr byval([7 x i16]) %a) {
  musttail call win64cc void @callee4(ptr byval([7 x i16]) %a)
  ret void
}
