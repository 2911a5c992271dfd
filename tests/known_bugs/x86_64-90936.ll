; issue: llvm/llvm-project#90936
; kind: miscompile
; target: x86_64
; selector: dag
; opt: 2
; features:
; bad: 0.43.0 0.44.0
; good: 0.47.0 0.50.0
define void @f(i16 %v, ptr %dst) {
  %b0 = trunc i16 %v to i8
  %cut = trunc i16 %v to i12
  %sh = lshr i12 %cut, 8
  %b1 = trunc i12 %sh to i8
  %next = getelementptr i8, ptr %dst, i64 1
  store i8 %b0, ptr %dst
  store i8 %b1, ptr %next
  ret void
}
