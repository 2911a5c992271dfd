; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `(TypeSize::ScalarTy)DstOps.size() * DstOps[_].getLLTTy(*getMRI()).getSizeInBits() == SrcOps[_].getLLTTy(*getMRI()).getSizeInBits() && "input operands do not cover output register"'' failed in mergeVectorRegsToResultRegs'
; verdict: crash
; summary: Assertion `(TypeSize::ScalarTy)DstOps.size() * DstOps[_].getLLTTy(*getMRI()).getSizeInBits() == SrcOps[_].getLLTTy(*getMRI()).getSizeInBits() && "input operands do not cover output register"' failed in mergeVectorRegsToResultRegs
; note: A <3 x half> parameter asserts.
; relevance: experimental
; because: [llc does not pick GlobalISel for x86_64, it needs <3 x half>]
; check: crash
; cause: Assertion `(TypeSize::ScalarTy)DstOps.size() * DstOps[_].getLLTTy(*getMRI()).getSizeInBits() == SrcOps[_].getLLTTy(*getMRI()).getSizeInBits() && "input operands do not cover output register"' failed in mergeVectorRegsToResultRegs
; configuration:
;   target: x86_64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; suspects: [mergeVectorRegsToResultRegs, buildCopyFromRegs, 'CallLowering::handleAssignments', pass 'IRTranslator']
; evidence:
;   message: 'MachineIRBuilder.cpp:1386: virtual llvm::MachineInstrBuilder llvm::MachineIRBuilder::buildInstr(unsigned int, llvm::ArrayRef<llvm::DstOp>, llvm::ArrayRef<llvm::SrcOp>, std::optional<unsigned int>): Assertion `(TypeSize::ScalarTy)DstOps.size() * DstOps[0].getLLTTy(*getMRI()).getSizeInBits() == SrcOps[0].getLLTTy(*getMRI()).getSizeInBits() && "input operands do not cover output register"'' failed.'
; ---

define void @f(<3 x half> %a) {
  ret void
}
