; issue: llvm/llvm-project#55296
; kind: miscompile
; target: aarch64
; selector: dag
; opt: 2
; features:
; bad: 0.43.0
; good: 0.44.0 0.47.0 0.50.0
define i11 @f(i11 %a, i11 %b, i9 %n) {
  %amt = sext i9 %n to i11
  %out = call i11 @llvm.fshl.i11(i11 %a, i11 %b, i11 %amt)
  ret i11 %out
}

declare i11 @llvm.fshl.i11(i11, i11, i11)
