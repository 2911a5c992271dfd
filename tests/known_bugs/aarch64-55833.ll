; issue: llvm/llvm-project#55833
; kind: miscompile
; target: aarch64
; selector: dag
; opt: 2
; features:
; bad: 0.43.0
; good: 0.44.0 0.47.0 0.50.0
define i64 @f(i64 %src) {
  %hi = lshr i64 %src, 40
  %b = trunc i64 %hi to i8
  %w = sext i8 %b to i32
  %out = zext i32 %w to i64
  ret i64 %out
}
