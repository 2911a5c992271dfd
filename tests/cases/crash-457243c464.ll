; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `TRI.getRegSizeInBits(*getRegClass(DstReg)) == TRI.getRegSizeInBits(*getRegClass(SrcReg)) && "Mismatched register size in non subreg COPY"'' failed in AArch64InstrInfo'
; verdict: crash
; summary: Assertion `TRI.getRegSizeInBits(*getRegClass(DstReg)) == TRI.getRegSizeInBits(*getRegClass(SrcReg)) && "Mismatched register size in non subreg COPY"' failed in AArch64InstrInfo
; note: add of a <1 x i128> argument after a call asserts on the size of a copy
; relevance: experimental
; because: [llc does not pick FastISel for aarch64 at -O2]
; check: crash
; cause: Assertion `TRI.getRegSizeInBits(*getRegClass(DstReg)) == TRI.getRegSizeInBits(*getRegClass(SrcReg)) && "Mismatched register size in non subreg COPY"' failed in AArch64InstrInfo
; configuration:
;   target: aarch64
;   selector: fast
;   opt: 2
; llvm: 22.1.0
; suspects: ['AArch64InstrInfo::foldMemoryOperandImpl', 'TargetInstrInfo::foldMemoryOperand', 'InlineSpiller::foldMemoryOperand', pass 'RAGreedy']
; evidence:
;   message: 'AArch64InstrInfo.cpp:6804: virtual llvm::MachineInstr* llvm::AArch64InstrInfo::foldMemoryOperandImpl(llvm::MachineFunction&, llvm::MachineInstr&, llvm::ArrayRef<unsigned int>, llvm::MachineBasicBlock::iterator, int, llvm::LiveIntervals*, llvm::VirtRegMap*) const: Assertion `TRI.getRegSizeInBits(*getRegClass(DstReg)) == TRI.getRegSizeInBits(*getRegClass(SrcReg)) && "Mismatched register size in non subreg COPY"'' failed.'
;   also:
;     crash: 'Bad machine code: Using a killed virtual register COPY (aarch64)'
; ---

define <1 x i128> @f(<1 x i128> %a, <1 x double> %b) {
  %v1 = fptosi <1 x double> %b to <1 x i128>
  %v2 = add <1 x i128> %v1, %a
  ret <1 x i128> %v2
}
