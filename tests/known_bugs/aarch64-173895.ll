; issue: llvm/llvm-project#173895
; kind: miscompile
; target: aarch64
; selector: global
; opt: 0
; features:
; bad: 0.43.0 0.47.0
; good: 0.44.0 0.50.0
define i32 @f(<8 x i8> %v) {
start:
  %lane = extractelement <8 x i8> %v, i32 0
  %wide = zext i8 %lane to i32
  %ok = icmp sge i32 %wide, 0
  br i1 %ok, label %yes, label %no
yes:
  ret i32 11
no:
  ret i32 22
}
