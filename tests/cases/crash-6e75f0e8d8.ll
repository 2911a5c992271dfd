; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `RegNum >= _ && isUInt<_>(RegNum) && "Invalid Dwarf register number."'' failed in getDwarfRegNum'
; verdict: crash
; summary: Assertion `RegNum >= _ && isUInt<_>(RegNum) && "Invalid Dwarf register number."' failed in getDwarfRegNum
; note: A patchpoint before a float conversion asserts on a register without a DWARF number
; upstream: https://github.com/llvm/llvm-project/issues/85828
; relevance: ordinary
; check: crash
; cause: Assertion `RegNum >= _ && isUInt<_>(RegNum) && "Invalid Dwarf register number."' failed in getDwarfRegNum
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: [getDwarfRegNum, 'StackMaps::parseRegisterLiveOutMask', 'StackMaps::parseOperand', pass 'AArch64AsmPrinter']
; evidence:
;   message: 'StackMaps.cpp:202: unsigned int getDwarfRegNum(llvm::MCRegister, const llvm::TargetRegisterInfo*): Assertion `RegNum >= 0 && isUInt<16>(RegNum) && "Invalid Dwarf register number."'' failed.'
; ---

declare i64 @llvm.experimental.patchpoint.i64(i64, i32, ptr, i32, ...)
declare i32 @llvm.fptoui.sat.i32.f32(float)

define i32 @f(i64 %a, i32 %b, float %c) {
  %v1 = call i64 (i64, i32, ptr, i32, ...) @llvm.experimental.patchpoint.i64(i64 5, i32 16, ptr null, i32 1, i64 %a, i32 %b, i64 %a)
  %v2 = call i32 @llvm.fptoui.sat.i32.f32(float %c)
  ret i32 %v2
}
