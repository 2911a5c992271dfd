; issue: llvm/llvm-project#99639
; kind: crash
; target: aarch64
; selector: global
; opt: 0
; features:
; bad: 0.43.0
; good: 0.47.0 0.50.0
define i32 @f(<2 x i72> %unused) {
  ret i32 3
}
