; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [alloca:int call:int llvm.va_start:bool preserve_nonecc:abi store:int va_arg:int variadic:abi]'
; verdict: miscompile
; summary: expected void; [0x2c5c8e913001] = 00 00 00 00 00, got void; [0x2c5c8e913001] = 30 91 8e 5c 2c
; note: va_arg in a preserve_nonecc function reads the wrong register.
; upstream: https://github.com/llvm/llvm-project/issues/204325
; relevance: ordinary
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['alloca:int', 'call:int', 'llvm.va_start:bool', 'preserve_nonecc:abi', 'store:int', 'va_arg:int', 'variadic:abi']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': '0x2c5c8e913000'
;   junk: '0x0'
;   expected: void; [0x2c5c8e913001] = 00 00 00 00 00
;   actual: void; [0x2c5c8e913001] = 30 91 8e 5c 2c
; ---

declare void @llvm.va_start.p0(ptr)

define preserve_nonecc void @g(ptr %a, ...) {
  %v1 = alloca [32 x i8], align 8
  call void @llvm.va_start.p0(ptr %v1)
  %v2 = va_arg ptr %v1, i64
  store i64 %v2, ptr %a, align 8
  ret void
}

define void @f(ptr %a) {
  call preserve_nonecc void (ptr, ...) @g(ptr %a, i64 0)
  ret void
}
