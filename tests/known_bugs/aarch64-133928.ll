; issue: llvm/llvm-project#133928
; kind: miscompile
; target: aarch64
; selector: dag
; opt: 2
; features:
; bad: 0.43.0 0.44.0 0.47.0
; good: 0.50.0
define i8 @f(ptr %mem, i8 zeroext %i) {
  %mid = getelementptr i8, ptr %mem, i64 8
  %j = add nuw i8 %i, 1
  %k = add nuw i8 %j, 2
  %at = getelementptr i8, ptr %mid, i8 %j
  %b = load i8, ptr %at
  %lt = icmp ult i8 %k, -2
  %out = select i1 %lt, i8 %b, i8 99
  ret i8 %out
}
