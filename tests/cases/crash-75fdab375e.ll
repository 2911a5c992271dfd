; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `analyzeBranchCondCode.size() == _ && "unknown Cond array format"'' failed in AArch64SpeculationHardening'
; verdict: crash
; summary: Assertion `analyzeBranchCondCode.size() == _ && "unknown Cond array format"' failed in AArch64SpeculationHardening
; note: atomicrmw under speculative_load_hardening asserts.
; relevance: ordinary
; because: [it also shows under aarch64 global -O0]
; check: crash
; cause: Assertion `analyzeBranchCondCode.size() == _ && "unknown Cond array format"' failed in AArch64SpeculationHardening
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 0
; llvm: 22.1.0
; suspects: ['AArch64SpeculationHardening::instrumentControlFlow', 'AArch64SpeculationHardening::runOnMachineFunction', 'MachineFunctionPass::runOnFunction', pass 'AArch64SpeculationHardening']
; evidence:
;   message: 'AArch64SpeculationHardening.cpp:207: bool {anonymous}::AArch64SpeculationHardening::endsWithCondControlFlow(llvm::MachineBasicBlock&, llvm::MachineBasicBlock*&, llvm::MachineBasicBlock*&, llvm::AArch64CC::CondCode&) const: Assertion `analyzeBranchCondCode.size() == 1 && "unknown Cond array format"'' failed.'
; ---

define void @f(ptr %a, i32 %b) speculative_load_hardening {
  %v1 = atomicrmw and ptr %a, i32 %b acquire, align 4
  ret void
}
