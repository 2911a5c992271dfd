; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `(!RPI.isPaired() || (!RPI.isScalable() && RPI.Offset >= _ && RPI.Offset <= _) || (RPI.isScalable() && RPI.Offset >= _ && RPI.Offset <= _)) && "Offset out of bounds for _ immediate"'' failed in computeCalleeSaveRegisterPairs'
; verdict: crash
; summary: Assertion `(!RPI.isPaired() || (!RPI.isScalable() && RPI.Offset >= _ && RPI.Offset <= _) || (RPI.isScalable() && RPI.Offset >= _ && RPI.Offset <= _)) && "Offset out of bounds for _ immediate"' failed in computeCalleeSaveRegisterPairs
; note: A preserve_allcc function that saves very many registers asserts on an offset
; upstream: https://github.com/llvm/llvm-project/issues/204564
; relevance: ordinary
; check: crash
; cause: Assertion `(!RPI.isPaired() || (!RPI.isScalable() && RPI.Offset >= _ && RPI.Offset <= _) || (RPI.isScalable() && RPI.Offset >= _ && RPI.Offset <= _)) && "Offset out of bounds for _ immediate"' failed in computeCalleeSaveRegisterPairs
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: [computeCalleeSaveRegisterPairs, 'AArch64FrameLowering::spillCalleeSavedRegisters', 'PEIImpl::spillCalleeSavedRegs', pass 'PEI']
; evidence:
;   message: 'AArch64FrameLowering.cpp:1903: void computeCalleeSaveRegisterPairs(const llvm::AArch64FrameLowering&, llvm::MachineFunction&, llvm::ArrayRef<llvm::CalleeSavedInfo>, const llvm::TargetRegisterInfo*, llvm::SmallVectorImpl<{anonymous}::RegPairInfo>&, bool): Assertion `(!RPI.isPaired() || (!RPI.isScalable() && RPI.Offset >= -64 && RPI.Offset <= 63) || (RPI.isScalable() && RPI.Offset >= -256 && RPI.Offset <= 255)) && "Offset out of bounds for LDP/STP immediate"'' failed.'
; ---

define preserve_allcc void @f(i64 %a, ptr %b) {
  call void asm sideeffect "", "r,*Q,K,~{x20},~{x21},~{x22},~{x23},~{x24},~{x25},~{x26},~{x27},~{x28},~{v8},~{v9},~{v10},~{v11},~{v12},~{v13},~{v14},~{v15},~{v16},~{v17},~{v18},~{v19},~{v20},~{v21},~{v22},~{v23},~{v24},~{v25},~{v26},~{v27},~{v28},~{v29},~{v30},~{v31},~{memory}"(i64 %a, ptr elementtype(i32) %b, i64 255)
  ret void
}
