; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `D.getBitWidth() >= _ && "Does not work at smaller bitwidths."'' failed in SignedDivisionByConstantInfo'
; verdict: crash
; summary: Assertion `D.getBitWidth() >= _ && "Does not work at smaller bitwidths."' failed in SignedDivisionByConstantInfo
; note: An srem of i1 by true fails an assertion that the divisor has at least 3 bits.
; upstream: https://github.com/llvm/llvm-project/pull/184066
; relevance: unusual
; because: [llc does not pick GlobalISel for aarch64 at -O2]
; check: crash
; cause: Assertion `D.getBitWidth() >= _ && "Does not work at smaller bitwidths."' failed in SignedDivisionByConstantInfo
; configuration:
;   target: aarch64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; evidence:
;   message: 'DivisionByConstantInfo.cpp:25: static llvm::SignedDivisionByConstantInfo llvm::SignedDivisionByConstantInfo::get(const llvm::APInt&): Assertion `D.getBitWidth() >= 3 && "Does not work at smaller bitwidths."'' failed.'
; ---

define i1 @f(i1 %a) {
  %v1 = srem i1 %a, true
  ret i1 %v1
}
