; issue: llvm/llvm-project#59628
; kind: crash
; target: x86_64
; selector: dag
; opt: 2
; features: +avx512fp16,+avx512vl
; bad: 0.43.0 0.44.0
; good: 0.47.0 0.50.0
define <8 x i16> @f(i16 %v) {
  %seed = insertelement <8 x i16> zeroinitializer, i16 %v, i32 0
  %out = insertelement <8 x i16> %seed, i16 0, i16 %v
  ret <8 x i16> %out
}
