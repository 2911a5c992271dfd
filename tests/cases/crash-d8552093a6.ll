; RUN: llc -mtriple=x86_64-pc-windows-msvc -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `(CmpVT == MVT::i8 || CmpVT == MVT::i16 || CmpVT == MVT::i32 || CmpVT == MVT::i64) && "Unexpected VT!"'' failed in EmitCmp'
; verdict: crash
; summary: Assertion `(CmpVT == MVT::i8 || CmpVT == MVT::i16 || CmpVT == MVT::i32 || CmpVT == MVT::i64) && "Unexpected VT!"' failed in EmitCmp
; note: frexp of fp128 asserts
; relevance: ordinary
; check: crash
; cause: Assertion `(CmpVT == MVT::i8 || CmpVT == MVT::i16 || CmpVT == MVT::i32 || CmpVT == MVT::i64) && "Unexpected VT!"' failed in EmitCmp
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   other_triple: x86_64-pc-windows-msvc
; llvm: 22.1.0
; suspects: ['X86TargetLowering::emitFlagsForSetcc', 'X86TargetLowering::LowerSETCC', 'X86TargetLowering::LowerSELECT', pass 'SelectionDAGISel']
; evidence:
;   message: 'X86ISelLowering.cpp:23779: llvm::SDValue EmitCmp(llvm::SDValue, llvm::SDValue, llvm::X86::CondCode, const llvm::SDLoc&, llvm::SelectionDAG&, const llvm::X86Subtarget&): Assertion `(CmpVT == MVT::i8 || CmpVT == MVT::i16 || CmpVT == MVT::i32 || CmpVT == MVT::i64) && "Unexpected VT!"'' failed.'
; ---

declare { fp128, i32 } @llvm.frexp.f128.i32(fp128)

define { fp128, i32 } @f(fp128 %a) {
  %v1 = call { fp128, i32 } @llvm.frexp.f128.i32(fp128 %a)
  ret { fp128, i32 } %v1
}
