; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O0 -mattr=+avx512bitalg -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -o - %s
; ---
; format: 1
; signature: 'crash: Cannot emit physreg copy instruction in X86InstrInfo::copyPhysReg #c09d'
; verdict: crash
; summary: Cannot emit physreg copy instruction in X86InstrInfo::copyPhysReg
; note: Passing a <1 x i1> needs an impossible register copy.
; relevance: ordinary
; check: crash
; cause: Cannot emit physreg copy instruction in X86InstrInfo::copyPhysReg
; variant: c09d
; configuration:
;   target: x86_64
;   selector: fast
;   opt: 0
;   features: +avx512bitalg
; llvm: 22.1.0
; suspects: ['DAGCombiner::visitSCALAR_TO_VECTOR', combineSCALAR_TO_VECTOR, 'X86InstrInfo::copyPhysReg', 'TargetInstrInfo::lowerCopy', 'ExpandPostRA::run', pass 'ExpandPostRA']
; evidence:
;   message: 'LLVM ERROR: Cannot emit physreg copy instruction'
; ---

declare void @callee3(<1 x i1>)

define void @f(<1 x i1> %a) {
  call void @callee3(<1 x i1> %a)
  ret void
}
