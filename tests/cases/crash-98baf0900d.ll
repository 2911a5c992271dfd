; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `Id && "TableId should be non-zero"'' failed in DAGTypeLegalizer'
; verdict: crash
; summary: Assertion `Id && "TableId should be non-zero"' failed in DAGTypeLegalizer
; note: ldexp of <2 x fp128> asserts
; relevance: unusual
; because: [it is gone after default<O2>]
; check: crash
; cause: Assertion `Id && "TableId should be non-zero"' failed in DAGTypeLegalizer
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGTypeLegalizer::GetScalarizedVector', 'DAGTypeLegalizer::ScalarizeVecRes_BinOp', 'DAGTypeLegalizer::ScalarizeVectorResult', pass 'SelectionDAGISel']
; evidence:
;   message: 'LegalizeTypes.h:161: const llvm::SDValue& llvm::DAGTypeLegalizer::getSDValue(llvm::DAGTypeLegalizer::TableId&): Assertion `Id && "TableId should be non-zero"'' failed.'
; ---

declare <2 x fp128> @llvm.ldexp.v2f128.v2i32(<2 x fp128>, <2 x i32>)

define <2 x fp128> @f(<2 x fp128> %a) {
  %v1 = tail call <2 x fp128> @llvm.ldexp.v2f128.v2i32(<2 x fp128> %a, <2 x i32> zeroinitializer)
  ret <2 x fp128> %v1
}
