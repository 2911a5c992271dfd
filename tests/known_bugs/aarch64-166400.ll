; issue: llvm/llvm-project#166400
; kind: crash
; target: aarch64
; selector: global
; opt: 2
; features:
; bad: 0.47.0
; good: 0.43.0 0.44.0 0.50.0
define <2 x i32> @f(<2 x i32> %v) {
  %out = add <2 x i32> %v, <i32 2147483638, i32 2147483638>
  ret <2 x i32> %out
}
