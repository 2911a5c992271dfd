; issue: llvm/llvm-project#63055
; kind: miscompile
; target: x86_64
; selector: dag
; opt: 2
; features:
; bad: 0.43.0 0.44.0
; good: 0.47.0 0.50.0
define i32 @f(i32 %k) {
  %x = sitofp i32 %k to double
  %ne = fcmp une double 0x7FF8000000000000, %x
  %out = zext i1 %ne to i32
  ret i32 %out
}
