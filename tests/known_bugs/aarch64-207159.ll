; issue: llvm/llvm-project#207159
; kind: miscompile
; target: aarch64
; selector: fast
; opt: 0
; features:
; bad: 0.43.0 0.44.0 0.47.0 0.50.0
; good:
define i64 @f(i16 zeroext %v) {
  %out = zext i16 %v to i64
  ret i64 %out
}
