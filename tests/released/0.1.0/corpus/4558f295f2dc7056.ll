; covers: aarch64:ADDWrr>SUBWri aarch64:MOVi32imm aarch64:MOVi32imm>ADDWrr aarch64:SUBWri
define i32 @f(i32 %a0) minsize optsize {
  %v1 = add i32 %a0, -1379164624
  %v2 = add i32 -2, %v1
  ret i32 %v2
}
