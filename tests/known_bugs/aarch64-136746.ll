; issue: llvm/llvm-project#136746
; kind: miscompile
; target: aarch64
; selector: dag
; opt: 2
; features:
; bad: 0.44.0 0.47.0
; good: 0.43.0 0.50.0
define i1 @f(i32 %v) {
  %nz = or i32 %v, 8
  %pick = call i32 @llvm.fshr.i32(i32 %nz, i32 %v, i32 0)
  %zero = icmp eq i32 %pick, 0
  ret i1 %zero
}

declare i32 @llvm.fshr.i32(i32, i32, i32)
