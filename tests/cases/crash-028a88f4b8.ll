; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+f16c -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: UNREACHABLE in DAGTypeLegalizer::run #e85d'
; verdict: crash
; summary: UNREACHABLE in DAGTypeLegalizer::run
; note: extract.last.active of 2 to 8 lanes aborts or hangs the compiler
; upstream: https://github.com/llvm/llvm-project/issues/171831
; relevance: ordinary
; check: crash
; cause: UNREACHABLE in DAGTypeLegalizer::run
; variant: e85d
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +f16c
; llvm: 22.1.0
; suspects: [expandReductions, 'CodeGenPrepare::optimizeCallInst', 'DAGTypeLegalizer::run', 'SelectionDAG::LegalizeTypes', 'SelectionDAGISel::CodeGenAndEmitDAG', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     Operand not processed?
;     t17: i32 = extract_vector_elt t2, t38
;     UNREACHABLE executed at LegalizeTypes.cpp:489!
; ---

declare i32 @llvm.experimental.vector.extract.last.active.v2i32(<2 x i32>, <2 x i1>, i32)

define i32 @f(<2 x i32> %a, <2 x i1> %b) {
  %v1 = call i32 @llvm.experimental.vector.extract.last.active.v2i32(<2 x i32> %a, <2 x i1> %b, i32 0)
  ret i32 %v1
}
