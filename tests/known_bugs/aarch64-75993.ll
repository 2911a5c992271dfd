; issue: llvm/llvm-project#75993
; kind: miscompile
; target: aarch64
; selector: fast
; opt: 0
; features:
; bad: 0.43.0 0.44.0
; good: 0.47.0 0.50.0
define i32 @f(i16 %a, i16 %b) {
  %sh = shl i16 %b, 2
  %same = icmp eq i16 %a, %sh
  %out = zext i1 %same to i32
  ret i32 %out
}
