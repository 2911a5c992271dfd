; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `idx < size()'' failed in CallLowering::parametersInCSRMatch'
; verdict: crash
; summary: Assertion `idx < size()' failed in CallLowering::parametersInCSRMatch
; note: A tail call with an i128 before a swiftself argument asserts.
; relevance: ordinary
; check: crash
; cause: Assertion `idx < size()' failed in CallLowering::parametersInCSRMatch
; configuration:
;   target: aarch64
;   selector: global
;   opt: 0
; llvm: 22.1.0
; suspects: ['CallLowering::parametersInCSRMatch', 'AArch64CallLowering::areCalleeOutgoingArgsTailCallable', 'AArch64CallLowering::isEligibleForTailCallOptimization', pass 'IRTranslator']
; evidence:
;   message: 'SmallVector.h:301: const T& llvm::SmallVectorTemplateCommon<T, <template-parameter-1-2> >::operator[](llvm::SmallVectorTemplateCommon<T, <template-parameter-1-2> >::size_type) const [with T = llvm::CallLowering::ArgInfo; <template-parameter-1-2> = void; llvm::SmallVectorTemplateCommon<T, <template-parameter-1-2> >::const_reference = const llvm::CallLowering::ArgInfo&; llvm::SmallVectorTemplateCommon<T, <template-parameter-1-2> >::size_type = long unsigned int]: Assertion `idx < size()'' failed.'
; ---

declare void @callee2(i128, ptr swiftself)

define void @f(i128 %a, ptr %b) {
  tail call void @callee2(i128 %a, ptr swiftself %b)
  ret void
}
