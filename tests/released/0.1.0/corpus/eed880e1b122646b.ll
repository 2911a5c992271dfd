; covers: aarch64:ADDWrr aarch64:RET_ReallyLR
define i32 @f(i32 %a0) {
  %v1 = add i32 %a0, %a0
  ret i32 %v1
}
