; issue: llvm/llvm-project#90532
; kind: miscompile
; target: aarch64
; selector: global
; opt: 2
; features:
; bad: 0.44.0
; good: 0.47.0 0.50.0
define i32 @f(i1 %go, i32 %n) {
start:
  %never = fcmp false float 2.0, 1.0
  %cond = select i1 %never, i1 true, i1 %go
  br i1 %cond, label %done, label %work
work:
  %q = udiv i32 100, %n
  br label %done
done:
  %out = phi i32 [ 7, %start ], [ %q, %work ]
  ret i32 %out
}
