; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -o - %s
; ---
; format: 1
; signature: 'crash: Unlowered EFLAGS copy! UNREACHABLE in X86FlagsCopyLoweringImpl::runOnMachineFunction'
; verdict: crash
; summary: Unlowered EFLAGS copy! UNREACHABLE in X86FlagsCopyLoweringImpl::runOnMachineFunction
; note: A byval call under speculative_load_hardening leaves a copy of EFLAGS.
; relevance: ordinary
; check: crash
; cause: Unlowered EFLAGS copy! UNREACHABLE in X86FlagsCopyLoweringImpl::runOnMachineFunction
; configuration:
;   target: x86_64
;   selector: fast
;   opt: 0
; llvm: 22.1.0
; suspects: ['X86FlagsCopyLoweringImpl::runOnMachineFunction', 'X86FlagsCopyLoweringLegacy::runOnMachineFunction', 'MachineFunctionPass::runOnFunction', pass 'X86FlagsCopyLoweringImpl']
; evidence:
;   message: |-
;     Unlowered EFLAGS copy!
;     UNREACHABLE executed at X86FlagsCopyLowering.cpp:718!
; ---

declare void @callee1(ptr byval([5 x i8]))

define void @f(ptr %a) speculative_load_hardening {
entry:
  %v1 = icmp eq i32 0, 0
  br i1 %v1, label %block1, label %block2
block1:
  ret void
block2:
  call void @callee1(ptr byval([5 x i8]) %a)
  ret void
}
