; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `(!HasCalleeSavedStackSize || getCalleeSavedStackSize() == Size) && "Invalid size calculated for callee saves"'' failed in AArch64FunctionInfo'
; verdict: crash
; summary: Assertion `(!HasCalleeSavedStackSize || getCalleeSavedStackSize() == Size) && "Invalid size calculated for callee saves"' failed in AArch64FunctionInfo
; note: A preserve_allcc function with a call on one path asserts on the layout of its saved registers
; upstream: https://github.com/llvm/llvm-project/issues/66908
; relevance: ordinary
; check: crash
; cause: Assertion `(!HasCalleeSavedStackSize || getCalleeSavedStackSize() == Size) && "Invalid size calculated for callee saves"' failed in AArch64FunctionInfo
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['AArch64FunctionInfo::getCalleeSavedStackSize', 'AArch64FrameLowering::getFPOffset', 'AArch64FrameLowering::resolveFrameOffsetReference', pass 'PEI']
; evidence:
;   message: 'AArch64MachineFunctionInfo.h:418: unsigned int llvm::AArch64FunctionInfo::getCalleeSavedStackSize(const llvm::MachineFrameInfo&) const: Assertion `(!HasCalleeSavedStackSize || getCalleeSavedStackSize() == Size) && "Invalid size calculated for callee saves"'' failed.'
; ---

declare { float, float } @llvm.modf.f32(float)

define preserve_allcc { float, float } @f(i1 %a) {
entry:
  br i1 %a, label %block1, label %block2
block1:
  %v1 = call { float, float } @llvm.modf.f32(float 0x0000000000000000)
  ret { float, float } %v1
block2:
  ret { float, float } zeroinitializer
}
