; issue: llvm/llvm-project#218668
; kind: miscompile
; target: aarch64
; selector: dag
; opt: 2
; features:
; bad: 0.47.0 0.50.0
; good: 0.43.0 0.44.0
define i16 @f(<16 x i8> %a, <16 x i8> %b) {
  %pair = call {<16 x i8>, <16 x i1>} @llvm.uadd.with.overflow.v16i8(<16 x i8> %a, <16 x i8> %b)
  %ovf = extractvalue {<16 x i8>, <16 x i1>} %pair, 1
  %out = bitcast <16 x i1> %ovf to i16
  ret i16 %out
}

declare {<16 x i8>, <16 x i1>} @llvm.uadd.with.overflow.v16i8(<16 x i8>, <16 x i8>)
