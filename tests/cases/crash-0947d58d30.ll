; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -mcpu=cortex-a35 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `NumBytes >= _ && "Negative stack allocation size!?"'' failed in AArch64PrologueEmitter'
; verdict: crash
; summary: Assertion `NumBytes >= _ && "Negative stack allocation size!?"' failed in AArch64PrologueEmitter
; note: A realigned preserve_allcc function asserts on a negative size of its frame.
; relevance: ordinary
; because: [it also shows under aarch64 global -O0 cortex-a35]
; check: crash
; cause: Assertion `NumBytes >= _ && "Negative stack allocation size!?"' failed in AArch64PrologueEmitter
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
;   cpu: cortex-a35
; llvm: 22.1.0
; suspects: ['AArch64PrologueEmitter::emitPrologue', 'AArch64FrameLowering::emitPrologue', 'PEIImpl::run', pass 'PEI']
; evidence:
;   message: 'AArch64PrologueEpilogue.cpp:734: void llvm::AArch64PrologueEmitter::emitPrologue(): Assertion `NumBytes >= 0 && "Negative stack allocation size!?"'' failed.'
; ---

define preserve_allcc void @f(ptr byval([67 x i32]) align 32 %a, <2 x i32> %b, <2 x i32> %c, <2 x i32> %d, <4 x i64> %e, <4 x i64> %f, <2 x i32> %g, <4 x i64> %h, ptr %i, ptr %j) {
  store <2 x i32> %b, ptr %i, align 2
  store <4 x i64> %e, ptr %j, align 16
  store <4 x i64> %f, ptr %i, align 16
  store <2 x i32> %g, ptr %i, align 2
  store <4 x i64> %h, ptr %j, align 16
  store <2 x i32> %c, ptr %i, align 2
  store <2 x i32> %d, ptr %j, align 2
  ret void
}
