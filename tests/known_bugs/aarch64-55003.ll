; issue: llvm/llvm-project#55003
; kind: miscompile
; target: aarch64
; selector: global
; opt: 2
; features:
; bad: 0.43.0
; good: 0.44.0 0.47.0 0.50.0
define i1 @f(i64 %b) {
  %x = call i64 @llvm.fshl.i64(i64 0, i64 %b, i64 undef)
  %out = icmp eq i64 %x, %b
  ret i1 %out
}

declare i64 @llvm.fshl.i64(i64, i64, i64)
