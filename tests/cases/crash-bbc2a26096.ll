; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `N1.getValueType().bitsLT(VT) && "Invalid anyext node, dst < src!"'' failed in getBT'
; verdict: crash
; summary: Assertion `N1.getValueType().bitsLT(VT) && "Invalid anyext node, dst < src!"' failed in getBT
; note: A bit test of <1 x i64> asserts where it becomes bt.
; relevance: ordinary
; check: crash
; cause: Assertion `N1.getValueType().bitsLT(VT) && "Invalid anyext node, dst < src!"' failed in getBT
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: [getBT, LowerAndToBT, 'X86TargetLowering::emitFlagsForSetcc', pass 'SelectionDAGISel']
; evidence:
;   message: 'SelectionDAG.cpp:6655: llvm::SDValue llvm::SelectionDAG::getNode(unsigned int, const llvm::SDLoc&, llvm::EVT, llvm::SDValue, llvm::SDNodeFlags): Assertion `N1.getValueType().bitsLT(VT) && "Invalid anyext node, dst < src!"'' failed.'
; ---

define <1 x i1> @f(<1 x i64> %a) {
  %v1 = and <1 x i64> %a, <i64 1>
  %v2 = shl <1 x i64> <i64 1>, %v1
  %v3 = and <1 x i64> %a, %v2
  %v4 = icmp eq <1 x i64> %v3, zeroinitializer
  ret <1 x i1> %v4
}
