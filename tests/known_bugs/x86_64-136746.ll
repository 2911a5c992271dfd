; issue: llvm/llvm-project#136746
; kind: miscompile
; target: x86_64
; selector: dag
; opt: 2
; features:
; bad: 0.44.0 0.47.0
; good: 0.43.0 0.50.0
declare i32 @llvm.fshl.i32(i32, i32, i32)
define i1 @f(i32 %p, i32 %q) {
  %both = or i32 %p, %q
  %fs = call i32 @llvm.fshl.i32(i32 %p, i32 %both, i32 0)
  %z = icmp eq i32 %fs, 0
  ret i1 %z
}
