; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -mattr=+sme-lutv2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `isReg() && "This is not a register operand!"'' failed in MCOperand'
; verdict: crash
; summary: Assertion `isReg() && "This is not a register operand!"' failed in MCOperand
; note: An SME intrinsic with a constant slice asserts in the encoder
; upstream: https://github.com/llvm/llvm-project/issues/203295
; relevance: ordinary
; check: crash
; cause: Assertion `isReg() && "This is not a register operand!"' failed in MCOperand
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
;   features: +sme-lutv2
; llvm: 22.1.0
; suspects: ['AArch64MCCodeEmitter::encodeMatrixIndexGPR32', 'AArch64MCCodeEmitter::encodeInstruction', 'MCObjectStreamer::emitInstToData', pass 'AArch64AsmPrinter']
; evidence:
;   message: 'MCInst.h:74: llvm::MCRegister llvm::MCOperand::getReg() const: Assertion `isReg() && "This is not a register operand!"'' failed.'
;   also:
;     crash: 'Bad machine code: Expected a register operand. SDOT_VG2_M2ZZI_BToS (aarch64)'
; ---

declare void @llvm.aarch64.sme.sdot.lane.za32.vg1x2.nxv16i8(i32, <vscale x 16 x i8>, <vscale x 16 x i8>, <vscale x 16 x i8>, i32)

define void @f(<vscale x 16 x i8> %a) "aarch64_inout_za" "aarch64_inout_zt0" "aarch64_pstate_sm_enabled" {
  call void @llvm.aarch64.sme.sdot.lane.za32.vg1x2.nxv16i8(i32 7, <vscale x 16 x i8> %a, <vscale x 16 x i8> splat (i8 2), <vscale x 16 x i8> %a, i32 0)
  ret void
}
