; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [fadd:float-vector fptrunc:bfloat]'
; verdict: miscompile
; summary: expected 0x7fd5 (nan), got 0x0 (0) in lane 2
; note: fptrunc of a sum to bfloat rounds a NaN with a full payload to zero.
; relevance: ordinary
; unsettled: [that a NaN keeps its sign and payload]
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['fadd:float-vector', 'fptrunc:bfloat']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['TargetLowering::SimplifyDemandedVectorElts', 'TargetLowering::SimplifyDemandedBits', isConstOrConstSplat, 'AArch64TargetLowering::useSVEForFixedLengthVectorVT', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': <0x5a000000, 0x0, 0xffffff80, 0x3f000000>
;   junk: '0x0'
;   expected: <0x5a80, 0x0, 0x7fd5, 0x3f80>
;   actual: <0x5a80, 0x0, 0x0, 0x3f80>
; ---

define <4 x bfloat> @f(<4 x float> %a) {
  %v1 = fadd <4 x float> %a, %a
  %v2 = fptrunc <4 x float> %v1 to <4 x bfloat>
  ret <4 x bfloat> %v2
}
