; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+avx512dq -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [+avx512dq:cpu maximumnum:float uitofp:float]'
; verdict: miscompile
; summary: expected 0x0 (0), got 0x7fc00000 (nan)
; note: maximumnum of a NaN and a converted unsigned integer gives the NaN.
; relevance: ordinary
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['+avx512dq:cpu', 'maximumnum:float', 'uitofp:float']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +avx512dq
; llvm: 22.1.0
; suspects: [LowerFMINIMUM_FMAXIMUM, FoldBUILD_VECTOR, insert1BitVector, 'X86TargetLowering::LowerBUILD_VECTOR', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0x7fc00000'
;     '%b': '0x0'
;   junk: '0x0'
;   expected: '0x0'
;   actual: '0x7fc00000'
; ---

declare float @llvm.maximumnum.f32(float, float)

define float @f(float %a, i32 %b) {
  %v1 = uitofp i32 %b to float
  %v2 = call float @llvm.maximumnum.f32(float %a, float %v1)
  ret float %v2
}
