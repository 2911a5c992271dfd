; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `!UniqueCstAmt.empty() && "Illegal constant shift amounts"'' failed in LowerShift'
; verdict: crash
; summary: Assertion `!UniqueCstAmt.empty() && "Illegal constant shift amounts"' failed in LowerShift
; note: An ashr of <16 x i8> whose amounts all work out to 8 or more fails an assertion on constant shift amounts.
; relevance: unusual
; because: [it needs undef or poison]
; check: crash
; cause: Assertion `!UniqueCstAmt.empty() && "Illegal constant shift amounts"' failed in LowerShift
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   message: 'X86ISelLowering.cpp:30802: llvm::SDValue LowerShift(llvm::SDValue, const llvm::X86Subtarget&, llvm::SelectionDAG&): Assertion `!UniqueCstAmt.empty() && "Illegal constant shift amounts"'' failed.'
; ---

define <16 x i8> @f(i1 %a) {
  %v1 = add i1 %a, %a
  %v2 = add i1 %v1, true
  %v3 = sext i1 %v2 to i8
  %v4 = insertelement <16 x i8> <i8 8, i8 8, i8 8, i8 8, i8 8, i8 8, i8 8, i8 8, i8 8, i8 8, i8 8, i8 8, i8 8, i8 8, i8 8, i8 8>, i8 %v3, i8 0
  %v5 = ashr <16 x i8> %v4, %v4
  ret <16 x i8> %v5
}
