; issue: llvm/llvm-project#144780
; kind: miscompile
; target: x86_64
; selector: dag
; opt: 2
; features:
; bad: 0.43.0 0.44.0 0.47.0 0.50.0
; good:
define i32 @f(i32 %v) {
  %any = freeze i32 poison
  %once = add i32 %v, %any
  %twice = add i32 %once, %any
  %out = and i32 %twice, 1
  ret i32 %out
}
