; issue: llvm/llvm-project#205600
; kind: miscompile
; target: x86_64
; selector: dag
; opt: 2
; features:
; bad: 0.47.0 0.50.0
; good: 0.43.0 0.44.0
define i64 @f(i64 %wide, ptr %src) {
  %low = trunc i64 %wide to i32
  %keep = and i32 %low, -256
  %byte = load i8, ptr %src
  %ext = zext i8 %byte to i32
  %merged = or i32 %keep, %ext
  %out = zext i32 %merged to i64
  ret i64 %out
}
