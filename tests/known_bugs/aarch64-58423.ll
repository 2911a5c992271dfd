; issue: llvm/llvm-project#58423
; kind: crash
; target: aarch64
; selector: global
; opt: 2
; features:
; bad: 0.43.0 0.44.0
; good: 0.47.0 0.50.0
define i64 @f(i64 %v) {
  %up = shl i64 %v, 5
  %both = or i64 %v, %up
  %out = shl i64 %both, 5
  ret i64 %out
}
