; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -code-model=large -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [call:bool musttail:abi no_caller_saved_registers:abi]'
; verdict: miscompile
; summary: expected a return, got SIGSEGV
; note: A musttail call from a no_caller_saved_registers function segfaults.
; relevance: ordinary
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['call:bool', 'musttail:abi', 'no_caller_saved_registers:abi']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   code_model: large
; llvm: 22.1.0
; suspects: ['X86TargetLowering::LowerCall', 'FunctionLoweringInfo::set', 'X86TargetLowering::IsEligibleForTailCallOptimization', 'PEIImpl::spillCalleeSavedRegs', pass 'instruction selection']
; evidence:
;   arguments: {}
;   junk: '0x0'
;   expected: void
;   actual: SIGSEGV
; ---

declare void @callee1()

define void @f() "no_caller_saved_registers" {
  musttail call void @callee1()
  ret void
}
