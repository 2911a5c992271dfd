; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `(Size == _ || Size == _ || Size == _) && "Unsupported size for G_FCMP"'' failed in X86RegisterBankInfo'
; verdict: crash
; summary: Assertion `(Size == _ || Size == _ || Size == _) && "Unsupported size for G_FCMP"' failed in X86RegisterBankInfo
; note: fcmp of half asserts
; relevance: experimental
; because: [llc does not pick GlobalISel for x86_64]
; check: crash
; cause: Assertion `(Size == _ || Size == _ || Size == _) && "Unsupported size for G_FCMP"' failed in X86RegisterBankInfo
; configuration:
;   target: x86_64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; suspects: ['X86RegisterBankInfo::getInstrMapping', 'RegBankSelect::assignInstr', 'RegBankSelect::assignRegisterBanks', pass 'RegBankSelect']
; evidence:
;   message: 'X86RegisterBankInfo.cpp:337: virtual const llvm::RegisterBankInfo::InstructionMapping& llvm::X86RegisterBankInfo::getInstrMapping(const llvm::MachineInstr&) const: Assertion `(Size == 32 || Size == 64 || Size == 80) && "Unsupported size for G_FCMP"'' failed.'
; ---

define i1 @f(half %a) {
  %v1 = fcmp oeq half %a, %a
  ret i1 %v1
}
