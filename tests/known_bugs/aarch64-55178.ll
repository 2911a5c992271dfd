; issue: llvm/llvm-project#55178
; kind: miscompile
; target: aarch64
; selector: dag
; opt: 2
; features:
; bad: 0.43.0
; good: 0.44.0 0.47.0 0.50.0
define i1 @f(i16 %n) {
  %top = shl i16 -3, %n
  %lt = icmp slt i16 undef, %top
  ret i1 %lt
}
