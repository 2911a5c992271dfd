; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -mattr=+complxnum -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [+complxnum:cpu fadd:odd-vector fsub:odd-vector shufflevector:odd-vector] #aab1'
; verdict: miscompile
; summary: expected 0x40000000 (2), got 0x40800000 (4) in lane 1
; note: Sums of real and imaginary parts become an fcadd that computes other sums.
; upstream: https://github.com/llvm/llvm-project/issues/205197
; relevance: ordinary
; unsettled: [how much the fast-math flags permit]
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['+complxnum:cpu', 'fadd:odd-vector', 'fsub:odd-vector', 'shufflevector:odd-vector']
; variant: aab1
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
;   features: +complxnum
; llvm: 22.1.0
; suspects: ['ComplexDeinterleaving::evaluateBasicBlock', 'ComplexDeinterleavingGraph::replaceNode', 'AArch64TargetLowering::createComplexDeinterleavingIR', 'CodeGenPrepare::optimizeCallInst']
; evidence:
;   arguments:
;     '%a': <0x40000000, 0x40000000>
;   junk: '0x0'
;   expected: <0x0, 0x40000000>
;   actual: <0x0, 0x40800000>
; ---

define <2 x float> @f(<2 x float> %a) {
  %v1 = shufflevector <2 x float> %a, <2 x float> zeroinitializer, <1 x i32> zeroinitializer
  %v2 = shufflevector <2 x float> %a, <2 x float> zeroinitializer, <1 x i32> <i32 1>
  %v3 = fsub reassoc contract <1 x float> %v1, %v2
  %v4 = fadd reassoc contract <1 x float> %v2, %v1
  %v5 = fsub reassoc contract <1 x float> %v4, %v2
  %v6 = shufflevector <1 x float> %v3, <1 x float> %v5, <2 x i32> <i32 0, i32 1>
  ret <2 x float> %v6
}
