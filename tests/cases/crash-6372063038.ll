; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `(AM.Scale == _ || AM.Scale == _ || AM.Scale == _ || AM.Scale == _) && "Illegal index scale"'' failed in X86DAGToDAGISel'
; verdict: crash
; summary: Assertion `(AM.Scale == _ || AM.Scale == _ || AM.Scale == _ || AM.Scale == _) && "Illegal index scale"' failed in X86DAGToDAGISel
; note: A shift that is folded into the scale of an AVX2 gather asserts.
; relevance: ordinary
; check: crash
; cause: Assertion `(AM.Scale == _ || AM.Scale == _ || AM.Scale == _ || AM.Scale == _) && "Illegal index scale"' failed in X86DAGToDAGISel
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['X86DAGToDAGISel::matchIndexRecursively', 'X86DAGToDAGISel::selectVectorAddr', 'X86DAGToDAGISel::Select', pass 'SelectionDAGISel']
; evidence:
;   message: 'X86ISelDAGToDAG.cpp:2384: llvm::SDValue {anonymous}::X86DAGToDAGISel::matchIndexRecursively(llvm::SDValue, {anonymous}::X86ISelAddressMode&, unsigned int): Assertion `(AM.Scale == 1 || AM.Scale == 2 || AM.Scale == 4 || AM.Scale == 8) && "Illegal index scale"'' failed.'
; ---

declare <4 x float> @llvm.x86.avx2.gather.q.ps(<4 x float>, ptr, <2 x i64>, <4 x float>, i8)

define <4 x float> @f(<4 x float> %a, ptr %b, <2 x i64> %c) {
  %v1 = shl <2 x i64> %c, <i64 63, i64 63>
  %v2 = call <4 x float> @llvm.x86.avx2.gather.q.ps(<4 x float> %a, ptr %b, <2 x i64> %v1, <4 x float> %a, i8 8)
  ret <4 x float> %v2
}
