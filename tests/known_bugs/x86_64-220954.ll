; issue: llvm/llvm-project#220954
; kind: crash
; target: x86_64
; selector: fast
; opt: 0
; features:
; bad: 0.43.0 0.47.0 0.50.0
; good: 0.44.0
define i32 @f(ptr %base) {
  %at = getelementptr i32, ptr %base, i128 55340232221128654849
  %out = load i32, ptr %at
  ret i32 %out
}
