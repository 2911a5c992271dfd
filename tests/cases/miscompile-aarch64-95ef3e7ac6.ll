; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [vector.extract.last.active:odd-vector]'
; verdict: miscompile
; summary: expected 0x10000, got 0x0
; note: extract.last.active of <5 x i32> takes a lane past the end.
; relevance: unusual
; because: ['it needs <5 x i32>, <5 x i1>']
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['vector.extract.last.active:odd-vector']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGTypeLegalizer::WidenVecRes_BUILD_VECTOR', 'DAGTypeLegalizer::CustomWidenLowerNode', 'DAGTypeLegalizer::WidenVecOp_VECTOR_FIND_LAST_ACTIVE', 'DAGTypeLegalizer::WidenVecOp_VECREDUCE', pass 'instruction selection']
; evidence:
;   arguments: {}
;   junk: '0x0'
;   expected: '0x10000'
;   actual: '0x0'
; ---

declare i32 @llvm.experimental.vector.extract.last.active.v5i32(<5 x i32>, <5 x i1>, i32)

define i32 @f() {
  %v1 = call i32 @llvm.experimental.vector.extract.last.active.v5i32(<5 x i32> <i32 0, i32 0, i32 0, i32 0, i32 65536>, <5 x i1> <i1 true, i1 true, i1 true, i1 true, i1 true>, i32 0)
  ret i32 %v1
}
