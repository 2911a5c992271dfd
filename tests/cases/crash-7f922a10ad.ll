; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -verify-machineinstrs -o - %s
; ---
; format: 1
; signature: 'crash: Bad machine code: Destination type must be a scalable vector G_STEP_VECTOR (aarch64)'
; verdict: crash
; summary: 'Bad machine code: Destination type must be a scalable vector G_STEP_VECTOR (aarch64)'
; note: stepvector of a fixed-length vector fails the machine verifier
; relevance: ordinary
; check: verifier
; cause: 'Bad machine code: Destination type must be a scalable vector G_STEP_VECTOR (aarch64)'
; configuration:
;   target: aarch64
;   selector: global
;   opt: 0
; llvm: 22.1.0
; suspects: ['IRTranslator::translateCall', 'IRTranslator::translateKnownIntrinsic', 'MachineVerifierLegacyPass::runOnMachineFunction', 'MachineFunctionPass::runOnFunction', pass 'MachineVerifier']
; evidence:
;   message: |-
;     # After IRTranslator
;     *** Bad machine code: Destination type must be a scalable vector ***
;     - function:    iseldiff.0
;     - basic block: %bb.1  (0x555ed06faef0)
;     - instruction: %0:_(<2 x s32>) = G_STEP_VECTOR i32 1
;     LLVM ERROR: Found 1 machine code errors.
; ---

declare <2 x i32> @llvm.experimental.stepvector.v2i32()

define <2 x i32> @f() {
  %v1 = call <2 x i32> @llvm.experimental.stepvector.v2i32()
  ret <2 x i32> %v1
}
