; issue: llvm/llvm-project#220542
; kind: miscompile
; target: x86_64
; selector: dag
; opt: 2
; features:
; bad: 0.47.0 0.50.0
; good: 0.43.0 0.44.0
define i1 @f(i5 %v) {
  %moved = shl i5 %v, 2
  %top = and i5 %v, 28
  %same = icmp eq i5 %moved, %top
  ret i1 %same
}
