; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [call:int no_caller_saved_registers:abi]'
; verdict: miscompile
; summary: expected 0x0, got 0x7effe8
; note: A function with no_caller_saved_registers loses a result that is returned in memory.
; relevance: ordinary
; because: [it also shows under x86_64 fast -O0]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['call:int', 'no_caller_saved_registers:abi']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['X86TargetLowering::LowerFormalArguments', 'X86RegisterInfo::getCalleeSavedRegs', 'MachineCopyPropagation::ForwardCopyPropagateBlock', 'TargetLowering::LowerCallTo', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0x0'
;   junk: '0x0'
;   expected: '0x0'
;   actual: '0x7effe8'
; ---

define [4 x i32] @g() "no_caller_saved_registers" {
  ret [4 x i32] poison
}

define i32 @f(i32 %a) {
  %v1 = call [4 x i32] @g()
  ret i32 %a
}
