; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash x86_64 dag: Do not know how to soft promote this operator''s result! in DAGTypeLegalizer::SoftPromoteHalfResult [frexp:bfloat]'
; verdict: crash
; summary: Do not know how to soft promote this operator's result! in DAGTypeLegalizer::SoftPromoteHalfResult
; note: frexp of bfloat cannot be soft-promoted.
; relevance: ordinary
; because: [it also shows under x86_64 fast -O0]
; check: crash
; where: x86_64 dag
; cause: Do not know how to soft promote this operator's result! in DAGTypeLegalizer::SoftPromoteHalfResult
; shape: ['frexp:bfloat']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGTypeLegalizer::SoftPromoteHalfResult', 'DAGTypeLegalizer::run', 'SelectionDAG::LegalizeTypes', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     SoftPromoteHalfResult #0: t43: bf16,i32 = merge_values ConstantFP:bf16<APFloat(0)>, Constant:i32<0>
;     LLVM ERROR: Do not know how to soft promote this operator's result!
; ---

declare { <2 x bfloat>, <2 x i32> } @llvm.frexp.v2bf16.v2i32(<2 x bfloat>)

define { <2 x bfloat>, <2 x i32> } @f() {
  %v1 = call { <2 x bfloat>, <2 x i32> } @llvm.frexp.v2bf16.v2i32(<2 x bfloat> zeroinitializer)
  ret { <2 x bfloat>, <2 x i32> } %v1
}
