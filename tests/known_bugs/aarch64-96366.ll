; issue: llvm/llvm-project#96366
; kind: miscompile
; target: aarch64
; selector: dag
; opt: 2
; features:
; bad: 0.43.0 0.44.0
; good: 0.47.0 0.50.0
define i32 @f(i32 %v) {
  %neg = sub nuw i32 0, %v
  %z = icmp eq i32 %v, 0
  %g = select i1 %z, i32 %neg, i32 0
  %a = sub i32 2, %v
  %b = sub i32 5, %v
  %c = mul i32 %v, 1
  %s = add i32 %a, %c
  %t = add i32 %s, %b
  %out = xor i32 %t, %g
  ret i32 %out
}
