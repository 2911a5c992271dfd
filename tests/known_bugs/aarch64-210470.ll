; issue: llvm/llvm-project#210470
; kind: miscompile
; target: aarch64
; selector: global
; opt: 1
; features:
; bad: 0.47.0 0.50.0
; good: 0.43.0 0.44.0
define i1 @f(i32 %p, i32 %q, i32 %r) {
  %d1 = sub i32 %p, %q
  %d2 = sub i32 %q, %r
  %t = add nsw i32 %d1, %d2
  %out = icmp sgt i32 %t, 0
  ret i1 %out
}
