; issue: llvm/llvm-project#55284
; kind: miscompile
; target: aarch64
; selector: global
; opt: 2
; features:
; bad: 0.43.0
; good: 0.44.0 0.47.0 0.50.0
define i64 @f(i64 %v) {
  %set = or i64 %v, 256
  %out = and i64 4660, %set
  ret i64 %out
}
