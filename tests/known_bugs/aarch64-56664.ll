; issue: llvm/llvm-project#56664
; kind: miscompile
; target: aarch64
; selector: global
; opt: 2
; features:
; bad: 0.43.0 0.44.0
; good: 0.47.0 0.50.0
define i11 @f(i11 %v, i11 %n) {
  %rot = call i11 @llvm.fshr.i11(i11 %v, i11 %v, i11 %n)
  ret i11 %rot
}

declare i11 @llvm.fshr.i11(i11, i11, i11)
