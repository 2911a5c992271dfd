; issue: llvm/llvm-project#55644
; kind: miscompile
; target: aarch64
; selector: dag
; opt: 2
; features:
; bad: 0.43.0
; good: 0.44.0 0.47.0 0.50.0
define i8 @f(i2 %v) {
  %pair = call {i2, i1} @llvm.smul.with.overflow.i2(i2 %v, i2 -2)
  %ovf = extractvalue {i2, i1} %pair, 1
  %out = select i1 %ovf, i8 40, i8 7
  ret i8 %out
}

declare {i2, i1} @llvm.smul.with.overflow.i2(i2, i2)
