; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 fast: wrong code [no_caller_saved_registers:abi ret:int]'
; verdict: miscompile
; summary: expected 0x2c5c8e913000, got 0x0
; note: A function with no_caller_saved_registers restores the register that holds its result.
; upstream: https://github.com/llvm/llvm-project/issues/173800
; relevance: ordinary
; check: execution
; where: x86_64 fast
; cause: wrong code
; shape: ['no_caller_saved_registers:abi', 'ret:int']
; configuration:
;   target: x86_64
;   selector: fast
;   opt: 0
; llvm: 22.1.0
; suspects: ['PEIImpl::spillCalleeSavedRegs', 'X86FrameLowering::spillCalleeSavedRegisters', 'X86FrameLowering::assignCalleeSavedSpillSlots', 'X86FrameLowering::restoreCalleeSavedRegisters']
; evidence:
;   arguments:
;     '%a': '0x2c5c8e913000'
;   junk: '0x0'
;   expected: '0x2c5c8e913000'
;   actual: '0x0'
; ---

define ptr @f(ptr %a) "no_caller_saved_registers" {
  ret ptr %a
}
