; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Call result #_ has unhandled type v4i32 UNREACHABLE in CCState::AnalyzeCallResult'
; verdict: crash
; summary: 'Call result #_ has unhandled type v4i32 UNREACHABLE in CCState::AnalyzeCallResult'
; note: A swiftcc tail call of a C function with a result of nine members reaches unreachable code.
; relevance: ordinary
; check: crash
; cause: 'Call result #_ has unhandled type v4i32 UNREACHABLE in CCState::AnalyzeCallResult'
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['CCState::AnalyzeCallResult', 'CCState::resultsCompatible', 'X86TargetLowering::IsEligibleForTailCallOptimization', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     Call result #7 has unhandled type v4i32
;     UNREACHABLE executed at CallingConvLower.cpp:174!
; ---

declare { i32, float, <2 x i32>, float, i16, i8, float, <2 x i32>, <16 x i8> } @outside_11686846()

define swiftcc { i32, float, <2 x i32>, float, i16, i8, float, <2 x i32>, <16 x i8> } @f() {
  %v1 = tail call { i32, float, <2 x i32>, float, i16, i8, float, <2 x i32>, <16 x i8> } @outside_11686846()
  ret { i32, float, <2 x i32>, float, i16, i8, float, <2 x i32>, <16 x i8> } %v1
}
