; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `NumBits >= MIN_INT_BITS && "bitwidth too small"'' failed in PerformUMinFpToSatCombine'
; verdict: crash
; summary: Assertion `NumBits >= MIN_INT_BITS && "bitwidth too small"' failed in PerformUMinFpToSatCombine
; note: umin with 0 of an fptoui asserts on a width of no bits.
; relevance: ordinary
; because: [it also shows under x86_64 fast -O0]
; check: crash
; cause: Assertion `NumBits >= MIN_INT_BITS && "bitwidth too small"' failed in PerformUMinFpToSatCombine
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: [PerformUMinFpToSatCombine, 'DAGCombiner::visitIMINMAX', 'DAGCombiner::combine', pass 'SelectionDAGISel']
; evidence:
;   message: 'Type.cpp:319: static llvm::IntegerType* llvm::IntegerType::get(llvm::LLVMContext&, unsigned int): Assertion `NumBits >= MIN_INT_BITS && "bitwidth too small"'' failed.'
; ---

define <2 x i32> @f(<2 x float> %a) {
  %v1 = fptoui <2 x float> %a to <2 x i32>
  %v2 = icmp ugt <2 x i32> %v1, zeroinitializer
  %v3 = select <2 x i1> %v2, <2 x i32> zeroinitializer, <2 x i32> %v1
  ret <2 x i32> %v3
}
