; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [call:float coldcc:abi]'
; verdict: miscompile
; summary: expected 0x0, got 0xffffffff, with junk in bits that the ABI leaves undefined
; note: A coldcc function restores the register that holds its result.
; upstream: https://github.com/llvm/llvm-project/issues/72321
; relevance: ordinary
; because: [it also shows under x86_64 fast -O0]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['call:float', 'coldcc:abi']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments: {}
;   junk: '0xffffffffffffffff'
;   expected: '0x0'
;   actual: '0xffffffff'
; ---

define coldcc float @g() {
  ret float 0x0000000000000000
}

define float @f() {
  %v1 = call coldcc float @g()
  ret float %v1
}
