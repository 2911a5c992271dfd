; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [call:bool call:float store:int x86_regcallcc:abi]'
; verdict: miscompile
; summary: expected r12 to be preserved, got it changed to 0x2c5c8e913a70
; note: A caller that passes poison in r12 to an x86_regcallcc function does not save that register.
; relevance: unusual
; because: [it needs undef or poison]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['call:bool', 'call:float', 'store:int', 'x86_regcallcc:abi']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['MachineCopyPropagation::ForwardCopyPropagateBlock', 'X86TargetLowering::getRegisterTypeForCallingConv', 'X86TargetLowering::LowerFormalArguments', 'SelectionDAGISel::LowerArguments']
; evidence:
;   arguments:
;     '%a': '0x0'
;     '%b': '0x2c5c8e913a70'
;   junk: '0x0'
;   expected: r12 to be preserved
;   actual: it changed to 0x2c5c8e913a70
; ---

declare void @callee2()

define x86_regcallcc void @g(i32 %a, ptr %b, i32 %c, i32 %d, { double, i32, i32, i32, i8 } %e) {
  call void @callee2()
  store i32 %a, ptr %b, align 4
  ret void
}

define void @f(i32 %a, ptr %b) {
  call x86_regcallcc void @g(i32 %a, ptr %b, i32 0, i32 %a, { double, i32, i32, i32, i8 } poison)
  ret void
}
