; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -verify-machineinstrs -o - %s
; ---
; format: 1
; signature: 'crash: Bad machine code: Using an undefined physical register COPY (aarch64)'
; verdict: crash
; summary: 'Bad machine code: Using an undefined physical register COPY (aarch64)'
; note: Arguments that a cxx_fast_tlscc function passes on fail the machine verifier
; relevance: ordinary
; check: verifier
; cause: 'Bad machine code: Using an undefined physical register COPY (aarch64)'
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['TwoAddressInstructionImpl::removeMapRegEntry', AddNodeIDNode, 'MachineVerifierLegacyPass::runOnMachineFunction', 'MachineFunctionPass::runOnFunction', pass 'MachineVerifier']
; evidence:
;   message: |-
;     # After Live Variable Analysis
;     *** Bad machine code: Using an undefined physical register ***
;     - function:    iseldiff.0
;     - basic block: %bb.0  (0x555ed071c620)
;     - instruction: %1:gpr32 = COPY killed $w1
;     - operand 1:   killed $w1
;     LLVM ERROR: Found 1 machine code errors.
; ---

declare cxx_fast_tlscc void @callee2(i32, i32)

define cxx_fast_tlscc void @f(i32 %a, i32 %b) nounwind {
  call cxx_fast_tlscc void @callee2(i32 %b, i32 %a)
  ret void
}
