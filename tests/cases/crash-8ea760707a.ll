; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `(TypeSize::ScalarTy)DstOps.size() * DstOps[_].getLLTTy(*getMRI()).getSizeInBits() == SrcOps[_].getLLTTy(*getMRI()).getSizeInBits() && "input operands do not cover output register"'' failed in CallLowering::handleAssignments'
; verdict: crash
; summary: Assertion `(TypeSize::ScalarTy)DstOps.size() * DstOps[_].getLLTTy(*getMRI()).getSizeInBits() == SrcOps[_].getLLTTy(*getMRI()).getSizeInBits() && "input operands do not cover output register"' failed in CallLowering::handleAssignments
; note: Returning a <1 x i129> asserts
; relevance: unusual
; because: [llc does not pick GlobalISel for aarch64 at -O2, it needs <1 x i129>]
; check: crash
; cause: Assertion `(TypeSize::ScalarTy)DstOps.size() * DstOps[_].getLLTTy(*getMRI()).getSizeInBits() == SrcOps[_].getLLTTy(*getMRI()).getSizeInBits() && "input operands do not cover output register"' failed in CallLowering::handleAssignments
; configuration:
;   target: aarch64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; suspects: ['CallLowering::handleAssignments', 'CallLowering::determineAndHandleAssignments', 'AArch64CallLowering::lowerReturn', pass 'IRTranslator']
; evidence:
;   message: 'MachineIRBuilder.cpp:1386: virtual llvm::MachineInstrBuilder llvm::MachineIRBuilder::buildInstr(unsigned int, llvm::ArrayRef<llvm::DstOp>, llvm::ArrayRef<llvm::SrcOp>, std::optional<unsigned int>): Assertion `(TypeSize::ScalarTy)DstOps.size() * DstOps[0].getLLTTy(*getMRI()).getSizeInBits() == SrcOps[0].getLLTTy(*getMRI()).getSizeInBits() && "input operands do not cover output register"'' failed.'
; ---

define <1 x i129> @f(<1 x i129> %a) {
  ret <1 x i129> %a
}
