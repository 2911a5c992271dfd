; issue: llvm/llvm-project#178242
; kind: crash
; target: aarch64
; selector: global
; opt: 2
; features:
; bad: 0.50.0
; good: 0.47.0
define i64 @f(<4 x i32> %tab, i1 %again) {
start:
  br label %loop
loop:
  %state = phi <16 x i16> [ zeroinitializer, %start ], [ %next, %loop ]
  %i = extractelement <16 x i16> %state, i64 0
  %e = extractelement <4 x i32> %tab, i16 %i
  %lo = and i32 %e, 255
  %w = zext i32 %lo to i64
  %next = bitcast <4 x i64> <i64 1, i64 2, i64 3, i64 0> to <16 x i16>
  br i1 %again, label %loop, label %done
done:
  ret i64 %w
}
