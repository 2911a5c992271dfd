; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `VT.getSizeInBits() == N1.getValueSizeInBits() && "Cannot BITCAST between types of different sizes!"'' failed in performSTORECombine'
; verdict: crash
; summary: Assertion `VT.getSizeInBits() == N1.getValueSizeInBits() && "Cannot BITCAST between types of different sizes!"' failed in performSTORECombine
; note: Storing a comparison of <3 x i64>, sign-extended to <3 x i8>, fails an assertion on the sizes of a bitcast.
; upstream: https://github.com/llvm/llvm-project/pull/202039
; relevance: unusual
; because: ['it needs <3 x i64>, <3 x i1>, <3 x i8>']
; check: crash
; cause: Assertion `VT.getSizeInBits() == N1.getValueSizeInBits() && "Cannot BITCAST between types of different sizes!"' failed in performSTORECombine
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   message: 'SelectionDAG.cpp:6741: llvm::SDValue llvm::SelectionDAG::getNode(unsigned int, const llvm::SDLoc&, llvm::EVT, llvm::SDValue, llvm::SDNodeFlags): Assertion `VT.getSizeInBits() == N1.getValueSizeInBits() && "Cannot BITCAST between types of different sizes!"'' failed.'
; ---

define void @f(ptr %a, <3 x i64> %b) {
  %v1 = icmp eq <3 x i64> %b, zeroinitializer
  %v2 = sext <3 x i1> %v1 to <3 x i8>
  store <3 x i8> %v2, ptr %a, align 4
  ret void
}
