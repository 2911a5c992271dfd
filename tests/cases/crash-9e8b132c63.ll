; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `canReplaceReg(OldReg, Replacement, MRI) && "Cannot replace register?"'' failed in CombinerHelper #bd06'
; verdict: crash
; summary: Assertion `canReplaceReg(OldReg, Replacement, MRI) && "Cannot replace register?"' failed in CombinerHelper
; note: select of two functions on a constant condition asserts
; relevance: unusual
; because: [llc does not pick GlobalISel for aarch64 at -O2]
; check: crash
; cause: Assertion `canReplaceReg(OldReg, Replacement, MRI) && "Cannot replace register?"' failed in CombinerHelper
; variant: bd06
; configuration:
;   target: aarch64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; suspects: ['CombinerHelper::replaceSingleDefInstWithOperand', 'AArch64PreLegalizerCombinerImpl::runCustomAction', 'GIMatchTableExecutor::executeMatchTable', pass 'AArch64PreLegalizerCombiner']
; evidence:
;   message: 'CombinerHelper.cpp:2962: void llvm::CombinerHelper::replaceSingleDefInstWithOperand(llvm::MachineInstr&, unsigned int) const: Assertion `canReplaceReg(OldReg, Replacement, MRI) && "Cannot replace register?"'' failed.'
; ---

declare void @callee1()
declare void @callee2()

define void @f() {
  %v1 = select i1 false, ptr @callee1, ptr @callee2
  call void %v1()
  ret void
}
