; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -mcpu=apple-s10 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [apple-s10:cpu fadd:float-vector fmul:float-vector fsub:float-vector shufflevector:float-vector]'
; verdict: miscompile
; summary: expected 0x0 (0), got 0xc0800000 (-4) in lane 2, the first of 2 wrong lanes
; note: Shuffles that repeat a lane are taken for the real and imaginary parts of complex numbers.
; relevance: ordinary
; unsettled: [how much the fast-math flags permit]
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['apple-s10:cpu', 'fadd:float-vector', 'fmul:float-vector', 'fsub:float-vector', 'shufflevector:float-vector']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
;   cpu: apple-s10
; llvm: 22.1.0
; suspects: ['ComplexDeinterleavingGraph::prepareCompositeNode', 'ComplexDeinterleavingGraph::identifyPartialMul', 'ComplexDeinterleaving::evaluateBasicBlock', 'ComplexDeinterleavingGraph::extractPositiveAddend']
; evidence:
;   arguments:
;     '%a': <0x0, 0x80000000, 0x0, 0x40000000>
;   junk: '0x0'
;   expected: <0x0, 0x0, 0x0, 0x0>
;   actual: <0x0, 0x0, 0xc0800000, 0x40800000>
; ---

define <4 x float> @f(<4 x float> %a) {
  %v1 = shufflevector <4 x float> %a, <4 x float> zeroinitializer, <2 x i32> zeroinitializer
  %v2 = shufflevector <4 x float> %a, <4 x float> zeroinitializer, <2 x i32> <i32 1, i32 1>
  %v3 = shufflevector <4 x float> <float 0x4008000000000000, float 0x4049800000000000, float 0x4000000000000000, float 0x4000000000000000>, <4 x float> zeroinitializer, <2 x i32> zeroinitializer
  %v4 = shufflevector <4 x float> <float 0x4008000000000000, float 0x4049800000000000, float 0x4000000000000000, float 0x4000000000000000>, <4 x float> zeroinitializer, <2 x i32> <i32 1, i32 1>
  %v5 = fmul <2 x float> %v1, %v3
  %v6 = fmul <2 x float> %v2, %v4
  %v7 = fsub contract <2 x float> %v5, %v6
  %v8 = fmul <2 x float> %v1, %v4
  %v9 = fmul <2 x float> %v2, %v3
  %v10 = fadd contract <2 x float> %v8, %v9
  %v11 = fadd reassoc contract <2 x float> %v7, %v7
  %v12 = fadd reassoc contract <2 x float> %v10, %v10
  %v13 = shufflevector <2 x float> %v11, <2 x float> %v12, <4 x i32> <i32 0, i32 2, i32 1, i32 3>
  ret <4 x float> %v13
}
