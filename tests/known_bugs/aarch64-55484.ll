; issue: llvm/llvm-project#55484
; kind: miscompile
; target: aarch64
; selector: dag
; opt: 2
; features:
; bad: 0.43.0
; good: 0.44.0 0.47.0 0.50.0
define i32 @f(i32 %v) {
  %up = shl i32 %v, 8
  %dn = lshr i32 %v, 8
  %mix = or i32 %up, %dn
  %half = trunc i32 %mix to i16
  %out = sext i16 %half to i32
  ret i32 %out
}
