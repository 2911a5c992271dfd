; issue: llvm/llvm-project#88959
; kind: miscompile
; target: aarch64
; selector: dag
; opt: 2
; features:
; bad: 0.47.0 0.50.0
; good: 0.43.0 0.44.0
define i16 @f(<8 x i16> %v, i32 %n) {
  %i = sub nuw i32 3, %n
  %lane = extractelement <8 x i16> %v, i32 %i
  %in = icmp ult i32 %n, 4
  %out = select i1 %in, i16 %lane, i16 9
  ret i16 %out
}
