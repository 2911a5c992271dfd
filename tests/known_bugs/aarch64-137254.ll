; issue: llvm/llvm-project#137254
; kind: miscompile
; target: aarch64
; selector: global
; opt: 2
; features:
; bad: 0.47.0
; good: 0.43.0 0.44.0 0.50.0
define i1 @f(i64 %v) {
  %d = sub nsw i64 %v, -9223372036854775808
  %pos = icmp sgt i64 %d, 0
  ret i1 %pos
}
