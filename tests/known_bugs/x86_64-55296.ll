; issue: llvm/llvm-project#55296
; kind: miscompile
; target: x86_64
; selector: dag
; opt: 2
; features:
; bad: 0.43.0
; good: 0.44.0 0.47.0 0.50.0
declare i11 @llvm.fshl.i11(i11, i11, i11)
define i11 @f(i11 %hi, i11 %lo, i5 %n) {
  %amt = sext i5 %n to i11
  %out = call i11 @llvm.fshl.i11(i11 %hi, i11 %lo, i11 %amt)
  ret i11 %out
}
