; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+avx512vl,+avx512fp16 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Should not custom lower this! UNREACHABLE in X86TargetLowering::LowerOperation'
; verdict: crash
; summary: Should not custom lower this! UNREACHABLE in X86TargetLowering::LowerOperation
; note: uitofp from <2 x i128> to <2 x half> reaches unreachable code.
; relevance: ordinary
; check: crash
; cause: Should not custom lower this! UNREACHABLE in X86TargetLowering::LowerOperation
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +avx512vl,+avx512fp16
; llvm: 22.1.0
; suspects: ['X86TargetLowering::LowerOperation', 'TargetLowering::LowerOperationWrapper', 'DAGTypeLegalizer::CustomLowerNode', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     Should not custom lower this!
;     UNREACHABLE executed at X86ISelLowering.cpp:33823!
; ---

define <2 x half> @f(<2 x i128> %a) {
  %v1 = uitofp <2 x i128> %a to <2 x half>
  ret <2 x half> %v1
}
