; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [call:int musttail:abi tailcc:abi]'
; verdict: miscompile
; summary: expected void, got SIGSEGV
; note: A musttail call under tailcc with fewer stack arguments than its caller segfaults.
; upstream: https://github.com/llvm/llvm-project/issues/199224
; relevance: ordinary
; because: [it also shows under x86_64 fast -O0]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['call:int', 'musttail:abi', 'tailcc:abi']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': <0x1, 0x2, 0x100, 0xc50f290ff56729a3, 0xf>
;     '%b': '0x2c5c8e9137c8'
;     '%c': '0x8'
;   junk: '0x0'
;   expected: void
;   actual: SIGSEGV
; ---

define tailcc i32 @g() {
  ret i32 0
}

define tailcc i32 @h([5 x i64] %a, ptr %b, i32 %c, i32 %d) {
  %v1 = musttail call tailcc i32 @g()
  ret i32 %v1
}

define void @f([5 x i64] %a, ptr %b, i32 %c) {
  %v1 = call tailcc i32 @h([5 x i64] %a, ptr %b, i32 %c, i32 %c)
  ret void
}
