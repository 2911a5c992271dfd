; issue: llvm/llvm-project#58843
; kind: crash
; target: aarch64
; selector: dag
; opt: 2
; features:
; bad: 0.43.0
; good: 0.44.0 0.47.0 0.50.0
define i1 @f(i16 %v) {
  %wide = zext i16 %v to i64
  %few = trunc i64 %wide to i5
  %back = zext i5 %few to i16
  %out = icmp ne i16 %back, 0
  ret i1 %out
}
