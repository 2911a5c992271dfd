; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [call:bool call:float cxx_fast_tlscc:abi tail:abi]'
; verdict: miscompile
; summary: expected 0x0 as argument 1 of @outside_741f9b2a, got 0xffffffff, with junk in bits that the ABI leaves undefined
; note: A tail call from a cxx_fast_tlscc function restores an argument register before the jump.
; relevance: ordinary
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['call:bool', 'call:float', 'cxx_fast_tlscc:abi', 'tail:abi']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['CodeGenPrepare::optimizeCallInst', 'AArch64TargetLowering::initializeSplitCSR', 'AArch64TargetLowering::supportSplitCSR', 'TwoAddressInstructionImpl::removeMapRegEntry', pass 'instruction selection']
; evidence:
;   arguments: {}
;   junk: '0xffffffffffffffff'
;   expected: 0x0 as argument 1 of @outside_741f9b2a
;   actual: '0xffffffff'
; ---

declare void @outside_741f9b2a(float)

define cxx_fast_tlscc void @g() noinline nounwind {
  tail call void @outside_741f9b2a(float 0x0000000000000000)
  ret void
}

define void @f() {
  call cxx_fast_tlscc void @g()
  ret void
}
