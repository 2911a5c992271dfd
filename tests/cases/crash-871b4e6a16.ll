; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -verify-machineinstrs -o - %s
; ---
; format: 1
; signature: 'crash: Bad machine code: Using an undefined physical register COPY (x86_64) #e2ba'
; verdict: crash
; summary: 'Bad machine code: Using an undefined physical register COPY (x86_64)'
; note: An argument in a vector register that coldcc or preserve_allcc also saves fails the machine verifier
; relevance: ordinary
; check: verifier
; cause: 'Bad machine code: Using an undefined physical register COPY (x86_64)'
; variant: e2ba
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['MachineCopyPropagation::ForwardCopyPropagateBlock', 'X86FrameLowering::assignCalleeSavedSpillSlots', 'MachineVerifierLegacyPass::runOnMachineFunction', 'MachineFunctionPass::runOnFunction', pass 'MachineVerifier']
; evidence:
;   message: |-
;     # After Prologue/Epilogue Insertion & Frame Finalization
;     *** Bad machine code: Using an undefined physical register ***
;     - function:    iseldiff.0
;     - basic block: %bb.0  (0x55c60d8d1328)
;     - instruction: renamable $xmm2 = COPY $xmm0
;     - operand 1:   $xmm0
;     LLVM ERROR: Found 1 machine code errors.
; ---

declare coldcc void @callee3(float)

define coldcc void @f(float %a, float %b, ptr %c) {
  call coldcc void @callee3(float %b)
  store float %a, ptr %c, align 4
  ret void
}
