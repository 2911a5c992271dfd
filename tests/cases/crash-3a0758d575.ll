; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `DstOps[_].getLLTTy(*getMRI()).getSizeInBits() == SrcOps[_].getLLTTy(*getMRI()).getSizeInBits() && "invalid bitcast"'' failed in LegalizerHelper::lowerBitcast'
; verdict: crash
; summary: Assertion `DstOps[_].getLLTTy(*getMRI()).getSizeInBits() == SrcOps[_].getLLTTy(*getMRI()).getSizeInBits() && "invalid bitcast"' failed in LegalizerHelper::lowerBitcast
; note: A bitcast from <27 x i16> to <6 x i72> fails an assertion in the legalizer that both sides have one size.
; upstream: https://github.com/llvm/llvm-project/pull/215154
; relevance: unusual
; because: [llc does not pick GlobalISel for aarch64 at -O2, 'it needs <6 x i72>, <27 x i16>']
; check: crash
; cause: Assertion `DstOps[_].getLLTTy(*getMRI()).getSizeInBits() == SrcOps[_].getLLTTy(*getMRI()).getSizeInBits() && "invalid bitcast"' failed in LegalizerHelper::lowerBitcast
; configuration:
;   target: aarch64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; evidence:
;   message: 'MachineIRBuilder.cpp:1342: virtual llvm::MachineInstrBuilder llvm::MachineIRBuilder::buildInstr(unsigned int, llvm::ArrayRef<llvm::DstOp>, llvm::ArrayRef<llvm::SrcOp>, std::optional<unsigned int>): Assertion `DstOps[0].getLLTTy(*getMRI()).getSizeInBits() == SrcOps[0].getLLTTy(*getMRI()).getSizeInBits() && "invalid bitcast"'' failed.'
; ---

define <6 x i72> @f(<27 x i16> %a) {
  %v1 = bitcast <27 x i16> %a to <6 x i72>
  ret <6 x i72> %v1
}
