; issue: llvm/llvm-project#175802
; kind: crash
; target: x86_64
; selector: dag
; opt: 2
; features: +avx2
; bad: 0.47.0 0.50.0
; good: 0.43.0 0.44.0
declare <16 x i8> @llvm.x86.sse2.pavg.b(<16 x i8>, <16 x i8>)
define <16 x i32> @f() {
  %avg = call <16 x i8> @llvm.x86.sse2.pavg.b(<16 x i8> undef, <16 x i8> undef)
  %words = bitcast <16 x i8> %avg to <4 x i32>
  %moved = shufflevector <4 x i32> %words, <4 x i32> undef, <4 x i32> <i32 undef, i32 2, i32 undef, i32 undef>
  %sum = add <4 x i32> %moved, %words
  %out = shufflevector <4 x i32> %sum, <4 x i32> undef, <16 x i32> <i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 undef, i32 undef, i32 undef, i32 undef, i32 undef, i32 undef, i32 undef, i32 undef>
  ret <16 x i32> %out
}
