; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `!LiveRegs.contains(Op.getReg()) && "live register clobbered by inserted prologue instructions"'' failed in AArch64PrologueEmitter'
; verdict: crash
; summary: Assertion `!LiveRegs.contains(Op.getReg()) && "live register clobbered by inserted prologue instructions"' failed in AArch64PrologueEmitter
; note: The prologue of a realigned preserve_mostcc function clobbers a live register, and asserts
; relevance: ordinary
; check: crash
; cause: Assertion `!LiveRegs.contains(Op.getReg()) && "live register clobbered by inserted prologue instructions"' failed in AArch64PrologueEmitter
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['AArch64PrologueEmitter::verifyPrologueClobbers', 'AArch64FrameLowering::emitPrologue', 'PEIImpl::run', pass 'PEI']
; evidence:
;   message: 'AArch64PrologueEpilogue.cpp:471: void llvm::AArch64PrologueEmitter::verifyPrologueClobbers() const: Assertion `!LiveRegs.contains(Op.getReg()) && "live register clobbered by inserted prologue instructions"'' failed.'
; ---

define preserve_mostcc void @f() alignstack(32) {
  ret void
}
