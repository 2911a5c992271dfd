; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [cttz:int sdiv:int]'
; verdict: miscompile
; summary: expected poison, got SIGFPE, with junk in bits that the ABI leaves undefined
; note: sdiv of a poison i32 by 1 traps under optsize
; relevance: unusual
; because: [it needs undef or poison]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['cttz:int', 'sdiv:int']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': '0x1'
;     '%b': '0x0'
;   junk: '0xffffffffffffffff'
;   expected: poison
;   actual: SIGFPE
; ---

declare i32 @llvm.cttz.i32(i32, i1)

define i32 @f(i32 %a, i32 %b) optsize {
  %v1 = call i32 @llvm.cttz.i32(i32 %b, i1 true)
  %v2 = sdiv i32 %v1, %a
  ret i32 %v2
}
