; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `NumRegs == _ && "Should have two parts"'' failed in CC_X86_64_I128'
; verdict: crash
; summary: Assertion `NumRegs == _ && "Should have two parts"' failed in CC_X86_64_I128
; note: Two i128 parameters under intel_ocl_bicc assert
; relevance: ordinary
; check: crash
; cause: Assertion `NumRegs == _ && "Should have two parts"' failed in CC_X86_64_I128
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: [CC_X86_64_C, CC_Intel_OCL_BI, CC_X86, pass 'SelectionDAGISel']
; evidence:
;   message: 'X86CallingConv.cpp:358: bool CC_X86_64_I128(unsigned int&, llvm::MVT&, llvm::MVT&, llvm::CCValAssign::LocInfo&, llvm::ISD::ArgFlagsTy&, llvm::CCState&): Assertion `NumRegs == 2 && "Should have two parts"'' failed.'
; ---

define intel_ocl_bicc void @f(i16 %a, i128 %b, i128 %c) {
  ret void
}
