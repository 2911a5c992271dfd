; issue: llvm/llvm-project#64452
; kind: crash
; target: x86_64
; selector: global
; opt: 2
; features: +avx512f,+avx512bw,+avx512dq
; bad: 0.43.0 0.44.0
; good: 0.47.0 0.50.0
define void @f(i64 %v) {
  %dead = lshr i64 %v, 11
  ret void
}
