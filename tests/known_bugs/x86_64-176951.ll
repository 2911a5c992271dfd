; issue: llvm/llvm-project#176951
; kind: crash
; target: x86_64
; selector: dag
; opt: 2
; features: +avx2
; bad: 0.50.0
; good: 0.43.0 0.44.0 0.47.0
define <4 x i16> @f(<32 x i64> %big, <16 x i16> %other, <16 x i1> %flags, ptr %dst) {
  %narrow = trunc <32 x i64> %big to <32 x i32>
  store <32 x i32> %narrow, ptr %dst, align 4
  %m = sext <16 x i1> %flags to <16 x i16>
  %pick = shufflevector <16 x i16> %m, <16 x i16> %other, <8 x i32> <i32 1, i32 14, i32 6, i32 0, i32 3, i32 21, i32 2, i32 7>
  %pos = icmp sgt <8 x i16> %pick, zeroinitializer
  %pm = sext <8 x i1> %pos to <8 x i16>
  %out = shufflevector <8 x i16> zeroinitializer, <8 x i16> %pm, <4 x i32> <i32 0, i32 13, i32 1, i32 12>
  ret <4 x i16> %out
}
