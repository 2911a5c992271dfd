; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [add:int alloca:int call:bool cxx_fast_tlscc:abi]'
; verdict: miscompile
; summary: expected rbx to be preserved, got it changed to 0x2b22007eff80
; note: A cxx_fast_tlscc function with a dynamic, over-aligned alloca does not restore rbx.
; relevance: unusual
; because: [it is gone after default<O2>]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['add:int', 'alloca:int', 'call:bool', 'cxx_fast_tlscc:abi']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['SelectionDAGLegalize::ReplaceNode', 'FunctionLoweringInfo::set', 'X86TargetLowering::LowerDYNAMIC_STACKALLOC', 'SelectionDAGBuilder::visitAlloca', pass 'instruction selection']
; evidence:
;   arguments: {}
;   junk: '0x0'
;   expected: rbx to be preserved
;   actual: it changed to 0x2b22007eff80
; ---

declare void @callee2(ptr)

define cxx_fast_tlscc void @g() nounwind {
  %v1 = add i64 0, 0
  %v2 = alloca i8, i64 %v1, align 32
  call void @callee2(ptr %v2)
  ret void
}

define void @f() {
  call cxx_fast_tlscc void @g()
  ret void
}
