; issue: llvm/llvm-project#68068
; kind: crash
; target: x86_64
; selector: fast
; opt: 0
; features: +avx512f
; bad: 0.43.0
; good: 0.44.0 0.47.0 0.50.0
define double @f(i21 %v) {
  %out = uitofp i21 %v to double
  ret double %out
}
