; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+f16c -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [+f16c:cpu vector.compress:odd-vector]'
; verdict: miscompile
; summary: expected a return, got SIGSEGV
; note: vector.compress of <2 x i128> reads its stack slot with more alignment than it has, and segfaults.
; relevance: ordinary
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['+f16c:cpu', 'vector.compress:odd-vector']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +f16c
; llvm: 22.1.0
; suspects: ['DAGCombiner::mergeConsecutiveStores', 'DAGCombiner::mergeStoresOfConstantsOrVecElts', 'DAGCombiner::getStoreMergeCandidates', FoldBUILD_VECTOR, pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': <0x0, 0x0>
;     '%b': <0x0, 0x0>
;   junk: '0x0'
;   expected: <0x0, 0x0>
;   actual: SIGSEGV
; ---

declare <2 x i128> @llvm.experimental.vector.compress.v2i128(<2 x i128>, <2 x i1>, <2 x i128>)

define <2 x i128> @f(<2 x i128> %a, <2 x i1> %b) {
  %v1 = call <2 x i128> @llvm.experimental.vector.compress.v2i128(<2 x i128> %a, <2 x i1> %b, <2 x i128> %a)
  ret <2 x i128> %v1
}
