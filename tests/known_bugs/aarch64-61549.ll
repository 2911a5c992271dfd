; issue: llvm/llvm-project#61549
; kind: miscompile
; target: aarch64
; selector: dag
; opt: 2
; features:
; bad: 0.43.0 0.44.0
; good: 0.47.0 0.50.0
define i37 @f(i37 %v) {
  %bit = and i37 %v, 1
  %lead = call i37 @llvm.ctlz.i37(i37 %bit, i1 false)
  %out = lshr i37 %lead, 5
  ret i37 %out
}

declare i37 @llvm.ctlz.i37(i37, i1)
