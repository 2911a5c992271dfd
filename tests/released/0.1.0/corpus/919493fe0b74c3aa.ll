; covers: aarch64:ADDWri aarch64:SUBSWri
define { i32, i32 } @f(i32 zeroext %a0) {
  %v1 = add i32 %a0, 9
  %v2 = add i32 -65536, %a0
  %v3 = insertvalue { i32, i32 } poison, i32 %v1, 0
  %v4 = insertvalue { i32, i32 } %v3, i32 %v2, 1
  ret { i32, i32 } %v4
}
