; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [alloca:int call:int llvm.va_start:bool no_caller_saved_registers:abi variadic:abi win64cc:abi zext:int]'
; verdict: miscompile
; summary: expected 0x0, got 0xffd8
; note: A variadic win64cc callee with no_caller_saved_registers changes a register that its caller takes to be kept.
; relevance: unusual
; because: [it is gone after default<O2>]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['alloca:int', 'call:int', 'llvm.va_start:bool', 'no_caller_saved_registers:abi', 'variadic:abi', 'win64cc:abi', 'zext:int']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['CoalescerPair::isCoalescable', 'CopyTracker::findAvailCopy', 'PeepholeOptimizer::optimizeExtInstr', 'X86TargetLowering::LowerFormalArguments']
; evidence:
;   arguments:
;     '%a': '0x0'
;   junk: '0x0'
;   expected: '0x0'
;   actual: '0xffd8'
; ---

declare void @llvm.va_start.p0(ptr)

define win64cc void @g(i16 %a, ...) "no_caller_saved_registers" {
  %v1 = alloca [8 x i8], align 8
  call void @llvm.va_start.p0(ptr %v1)
  ret void
}

define i32 @f(i16 %a) {
  call win64cc void (i16, ...) @g(i16 %a)
  %v1 = zext i16 %a to i32
  ret i32 %v1
}
