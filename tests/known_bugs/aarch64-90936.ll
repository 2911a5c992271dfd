; issue: llvm/llvm-project#90936
; kind: miscompile
; target: aarch64
; selector: dag
; opt: 2
; features:
; bad: 0.43.0 0.44.0
; good: 0.47.0 0.50.0
define void @f(ptr %mem, i32 %v) {
  %lo = trunc i32 %v to i16
  %cut = trunc i32 %v to i27
  %dn = lshr i27 %cut, 16
  %hi = trunc i27 %dn to i16
  %next = getelementptr i8, ptr %mem, i64 2
  store i16 %lo, ptr %mem
  store i16 %hi, ptr %next
  ret void
}
