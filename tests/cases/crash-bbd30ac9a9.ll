; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -verify-machineinstrs -o - %s
; ---
; format: 1
; signature: 'crash: Bad machine code: FrameSetup is after another FrameSetup ADJCALLSTACKDOWN (aarch64)'
; verdict: crash
; summary: 'Bad machine code: FrameSetup is after another FrameSetup ADJCALLSTACKDOWN (aarch64)'
; note: A call with a large byval argument nests two call frames, and fails the machine verifier
; upstream: https://github.com/llvm/llvm-project/issues/62137
; relevance: ordinary
; check: verifier
; cause: 'Bad machine code: FrameSetup is after another FrameSetup ADJCALLSTACKDOWN (aarch64)'
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['TargetLoweringBase::ArgListEntry::setAttributes', 'TargetLowering::LowerCallTo', 'MachineVerifierLegacyPass::runOnMachineFunction', 'MachineFunctionPass::runOnFunction', pass 'MachineVerifier']
; evidence:
;   message: |-
;     # After Instruction Selection
;     *** Bad machine code: FrameSetup is after another FrameSetup ***
;     - function:    iseldiff.0
;     - basic block: %bb.0  (0x55b61cf9d870)
;     - instruction: ADJCALLSTACKDOWN 0, 0, implicit-def dead $sp, implicit $sp
;     *** Bad machine code: FrameDestroy <n> is after FrameSetup <m> ***
;     - function:    iseldiff.0
;     - basic block: %bb.0  (0x55b61cf9d870)
;     - instruction: ADJCALLSTACKUP 0, 0, implicit-def dead $sp, implicit $sp
;     FrameDestroy <0> is after FrameSetup <272>.
;     *** Bad machine code: FrameDestroy is not after a FrameSetup ***
;     - function:    iseldiff.0
;     - basic block: %bb.0  (0x55b61cf9d870)
;     - instruction: ADJCALLSTACKUP 272, 0, implicit-def dead $sp, implicit $sp
;     LLVM ERROR: Found 3 machine code errors.
; ---

declare void @callee4(ptr byval([67 x i32]))

define void @f(ptr %a) {
  call void @callee4(ptr byval([67 x i32]) %a)
  ret void
}
