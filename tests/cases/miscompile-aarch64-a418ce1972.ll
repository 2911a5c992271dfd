; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: a freeze of what is always poison does not give one value'
; verdict: miscompile
; summary: expected 0x0, got 0xbc5a6971, with junk in bits that the ABI leaves undefined
; note: The remainder of a frozen poison i32 divided by 2 is neither 0 nor 1.
; upstream: https://github.com/llvm/llvm-project/issues/58321
; relevance: unusual
; because: [it needs undef or poison]
; check: execution
; where: aarch64 dag
; cause: a freeze of what is always poison does not give one value
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': '0x2'
;   junk: '0x5a3c69e1874b2d1e'
;   expected: '0x0'
;   actual: '0xbc5a6971'
; ---

declare i32 @llvm.ushl.sat.i32(i32, i32)

define i32 @f(i32 %a) {
  %v1 = call i32 @llvm.ushl.sat.i32(i32 %a, i32 255)
  %v2 = freeze i32 %v1
  %v3 = urem i32 %v2, %a
  ret i32 %v3
}
