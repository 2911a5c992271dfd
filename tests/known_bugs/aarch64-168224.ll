; issue: llvm/llvm-project#168224
; kind: crash
; target: aarch64
; selector: global
; opt: 1
; features:
; bad: 0.47.0
; good: 0.50.0
define <2 x i8> @f(<2 x i1> %m) {
  %n = zext <2 x i1> %m to <2 x i32>
  %sh = shl <2 x i32> <i32 3, i32 3>, %n
  %out = trunc <2 x i32> %sh to <2 x i8>
  ret <2 x i8> %out
}
