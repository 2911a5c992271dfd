; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: SIGABRT in AArch64TargetLowering::LowerFormalArguments'
; verdict: crash
; summary: SIGABRT in AArch64TargetLowering::LowerFormalArguments
; note: A byval parameter under preserve_nonecc aborts
; relevance: ordinary
; check: crash
; cause: SIGABRT in AArch64TargetLowering::LowerFormalArguments
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['AArch64TargetLowering::LowerFormalArguments', 'SelectionDAGISel::LowerArguments', 'SelectionDAGISel::SelectAllBasicBlocks', pass 'SelectionDAGISel']
; evidence:
;   message: SIGABRT
; ---

define preserve_nonecc void @f(ptr byval({ i64, i32 }) %a) {
  ret void
}
