; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [br:bool call:int icmp:int load:int tailcc:abi]'
; verdict: miscompile
; summary: expected a return, got invalid memory fetch
; note: An early return from a tailcc function does not pop its stack arguments.
; relevance: ordinary
; because: [it also shows under aarch64 global -O0]
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['br:bool', 'call:int', 'icmp:int', 'load:int', 'tailcc:abi']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['CodeGenPrepare::optimizeInst', pass 'shrink-wrap', 'AArch64TargetLowering::isZExtFree', 'ShrinkWrapImpl::postShrinkWrapping', 'TargetLowering::getTargetConstantFromLoad']
; evidence:
;   arguments:
;     '%a': '0x0'
;     '%b': <0x7fffffff, 0x1ff, 0x80000000, 0x10, 0x80000000, 0xffffffff, 0x555c03ce, 0x7fffffff, 0xf0>
;   junk: '0x0'
;   expected: void
;   actual: invalid memory fetch
; ---

define tailcc i32 @g(i32 %a, { i32, i32, i32, i32, i32, i32, i32, i32, i8 } %b) {
entry:
  %v1 = icmp eq i32 %a, 0
  br i1 %v1, label %block1, label %block2
block1:
  ret i32 %a
block2:
  %v2 = load i32, ptr null, align 4
  ret i32 %v2
}

define void @f(i32 %a, { i32, i32, i32, i32, i32, i32, i32, i32, i8 } %b) {
  %v1 = call tailcc i32 @g(i32 %a, { i32, i32, i32, i32, i32, i32, i32, i32, i8 } %b)
  ret void
}
