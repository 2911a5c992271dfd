; issue: llvm/llvm-project#61549
; kind: miscompile
; target: x86_64
; selector: dag
; opt: 2
; features: +lzcnt
; bad: 0.43.0 0.44.0
; good: 0.47.0 0.50.0
declare i37 @llvm.ctlz.i37(i37, i1)
define i37 @f(i37 %v) {
  %bit = srem i37 1, %v
  %lz = call i37 @llvm.ctlz.i37(i37 %bit, i1 false)
  %out = lshr i37 %lz, 5
  ret i37 %out
}
