; issue: llvm/llvm-project#90245
; kind: miscompile
; target: aarch64
; selector: global
; opt: 2
; features:
; bad: 0.47.0 0.50.0
; good: 0.43.0 0.44.0
define i32 @f(i32 %a, i32 %b) {
  %plain = sub i32 %a, %b
  %flagged = sub nsw i32 %a, %b
  %d = select i1 false, i32 %flagged, i32 %plain
  %pos = icmp sgt i32 %d, 0
  %out = select i1 %pos, i32 5, i32 9
  ret i32 %out
}
