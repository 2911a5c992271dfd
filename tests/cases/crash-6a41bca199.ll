; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+avx512f -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `(VTOp0.getScalarSizeInBits() >= _ || Subtarget.hasBWI()) && "Unexpected operand type"'' failed in LowerVSETCC'
; verdict: crash
; summary: Assertion `(VTOp0.getScalarSizeInBits() >= _ || Subtarget.hasBWI()) && "Unexpected operand type"' failed in LowerVSETCC
; note: With AVX-512F, an scmp of <2 x i1> operands to <2 x i64> fails an assertion on the type of a comparison.
; relevance: ordinary
; check: crash
; cause: Assertion `(VTOp0.getScalarSizeInBits() >= _ || Subtarget.hasBWI()) && "Unexpected operand type"' failed in LowerVSETCC
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +avx512f
; llvm: 22.1.0
; evidence:
;   message: 'X86ISelLowering.cpp:24520: llvm::SDValue LowerVSETCC(llvm::SDValue, const llvm::X86Subtarget&, llvm::SelectionDAG&): Assertion `(VTOp0.getScalarSizeInBits() >= 32 || Subtarget.hasBWI()) && "Unexpected operand type"'' failed.'
; ---

declare <2 x i64> @llvm.scmp.v2i64.v2i1(<2 x i1>, <2 x i1>)

define <2 x i64> @f(<2 x i1> %a, <2 x i1> %b) {
  %v1 = call <2 x i64> @llvm.scmp.v2i64.v2i1(<2 x i1> %a, <2 x i1> %b)
  ret <2 x i64> %v1
}
