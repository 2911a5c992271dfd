; issue: llvm/llvm-project#58321
; kind: miscompile
; target: x86_64
; selector: dag
; opt: 2
; features:
; bad: 0.43.0 0.44.0 0.47.0 0.50.0
; good:
define i32 @f(i32 %v) {
  %p = ashr i32 %v, 40
  %any = freeze i32 %p
  %s = add i32 %any, 1
  %m = mul i32 %any, %s
  %out = and i32 %m, 1
  ret i32 %out
}
