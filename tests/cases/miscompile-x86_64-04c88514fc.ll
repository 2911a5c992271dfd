; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+avx512cd -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [+avx512cd:cpu ldexp:float-vector]'
; verdict: miscompile
; summary: expected 0x42800000 (64), got 0x41000000 (8) in lane 1
; note: ldexp of a short vector hands vscalef its exponents as integers.
; upstream: https://github.com/llvm/llvm-project/issues/199263
; relevance: ordinary
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['+avx512cd:cpu', 'ldexp:float-vector']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +avx512cd
; llvm: 22.1.0
; suspects: [LowerFLDEXP, widenSubVector, getZeroVector, 'SelectionDAGISel::CodeGenAndEmitDAG', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': <0x0, 0x41000000>
;     '%b': <0x0, 0x3>
;   junk: '0x0'
;   expected: <0x0, 0x42800000>
;   actual: <0x0, 0x41000000>
; ---

declare <2 x float> @llvm.ldexp.v2f32.v2i32(<2 x float>, <2 x i32>)

define <2 x float> @f(<2 x float> %a, <2 x i32> %b) {
  %v1 = call <2 x float> @llvm.ldexp.v2f32.v2i32(<2 x float> %a, <2 x i32> %b)
  ret <2 x float> %v1
}
