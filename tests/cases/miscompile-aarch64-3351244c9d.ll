; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -mattr=+sve -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [+sve:cpu fsub:float-vector shufflevector:float-vector]'
; verdict: miscompile
; summary: expected 0x0 (0), got 0x1 (1.40129846e-45) in lane 2, the first of 2 wrong lanes
; note: Shuffles that repeat a lane are taken for the real and imaginary parts of complex numbers.
; relevance: unusual
; because: [it is gone after default<O2>]
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['+sve:cpu', 'fsub:float-vector', 'shufflevector:float-vector']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
;   features: +sve
; llvm: 22.1.0
; suspects: ['DAGCombiner::visitVECTOR_SHUFFLE', 'ComplexDeinterleaving::evaluateBasicBlock', 'ComplexDeinterleavingGraph::replaceNode', partitionShuffleOfConcats, pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': <0x1, 0x80400005, 0x0, 0x80000000>
;   junk: '0x0'
;   expected: <0x0, 0x400006, 0x0, 0x400006>
;   actual: <0x0, 0x400006, 0x1, 0x1>
; ---

define <4 x float> @f(<4 x float> %a) {
  %v1 = shufflevector <4 x float> %a, <4 x float> zeroinitializer, <2 x i32> zeroinitializer
  %v2 = shufflevector <4 x float> %a, <4 x float> zeroinitializer, <2 x i32> <i32 1, i32 1>
  %v3 = fsub <2 x float> %v1, %v1
  %v4 = fsub <2 x float> %v1, %v2
  %v5 = shufflevector <2 x float> %v3, <2 x float> %v4, <4 x i32> <i32 0, i32 2, i32 1, i32 3>
  ret <4 x float> %v5
}
