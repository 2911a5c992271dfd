; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `OffsetPre % Scale == _'' failed in computeCalleeSaveRegisterPairs'
; verdict: crash
; summary: Assertion `OffsetPre % Scale == _' failed in computeCalleeSaveRegisterPairs
; note: A preserve_allcc function with a call on one path asserts on the layout of its saved registers
; upstream: https://github.com/llvm/llvm-project/issues/66908
; relevance: unusual
; because: [it is gone after default<O2>]
; check: crash
; cause: Assertion `OffsetPre % Scale == _' failed in computeCalleeSaveRegisterPairs
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: [computeCalleeSaveRegisterPairs, 'AArch64FrameLowering::spillCalleeSavedRegisters', 'PEIImpl::spillCalleeSavedRegs', pass 'PEI']
; evidence:
;   message: 'AArch64FrameLowering.cpp:1861: void computeCalleeSaveRegisterPairs(const llvm::AArch64FrameLowering&, llvm::MachineFunction&, llvm::ArrayRef<llvm::CalleeSavedInfo>, const llvm::TargetRegisterInfo*, llvm::SmallVectorImpl<{anonymous}::RegPairInfo>&, bool): Assertion `OffsetPre % Scale == 0'' failed.'
; ---

declare float @llvm.ldexp.f32.i32(float, i32)

define preserve_allcc float @f(float %a, float %b, float %c, float %d, float %e, float %f, float %g, float %h, float %i, i1 %j, i32 %k, ptr %l, ptr %m) {
entry:
  br i1 %j, label %block1, label %block2
block1:
  %v1 = call float @llvm.ldexp.f32.i32(float %b, i32 %k)
  ret float %v1
block2:
  store float %i, ptr %l, align 4
  store float %h, ptr %m, align 4
  store float %g, ptr %l, align 4
  store float %f, ptr %m, align 4
  store float %e, ptr %l, align 4
  store float %d, ptr %m, align 4
  store float %c, ptr %l, align 4
  store float %b, ptr %m, align 4
  ret float %a
}
