; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [call:int no_caller_saved_registers:abi]'
; verdict: miscompile
; summary: expected 0x0, got 0xffffffff in element 0, the first of 5 wrong elements, with junk in bits that the ABI leaves undefined
; note: A function with no_caller_saved_registers loses a result that is returned in memory.
; relevance: unusual
; because: [it is gone after default<O2>]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['call:int', 'no_caller_saved_registers:abi']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments: {}
;   junk: '0xffffffffffffffff'
;   expected: <0x0, 0x0, 0x0, 0x0, 0x0>
;   actual: <0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff>
; ---

define [5 x i32] @g() "no_caller_saved_registers" {
  %v1 = insertvalue [5 x i32] zeroinitializer, i32 0, 4
  ret [5 x i32] %v1
}

define [5 x i32] @f() {
  %v1 = call [5 x i32] @g()
  ret [5 x i32] %v1
}
