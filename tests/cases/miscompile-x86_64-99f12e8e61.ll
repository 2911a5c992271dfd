; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+avx -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [+avx:cpu alloca:int byval:abi call:int load:int]'
; verdict: miscompile
; summary: expected a return, got SIGSEGV
; note: After a dynamic alloca, a byval argument that is aligned to 32 bytes is stored to an unaligned stack, and segfaults.
; relevance: ordinary
; because: [it also shows under x86_64 fast -O0 +avx]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['+avx:cpu', 'alloca:int', 'byval:abi', 'call:int', 'load:int']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +avx
; llvm: 22.1.0
; suspects: ['X86RegisterInfo::getReservedRegs', 'X86RegisterInfo::canRealignStack', 'SelectionDAGLegalize::ReplaceNode', 'X86FrameLowering::canSimplifyCallFramePseudos']
; evidence:
;   arguments:
;     '%a': '0xe'
;     '%b': '0x2c5c8e913000'
;   memory:
;     '0x2c5c8e913000': 5a 5a 5a 5a 5a 5a 5a 5a 5a 5a 5a 5a 5a 5a 5a 5a 5a 5a 5a 5a 5a 5a 5a 5a 5a 5a 5a 5a 5a 5a 5a 5a 5a 5a 5a 5a
;   junk: '0x0'
;   expected: void
;   actual: SIGSEGV
; ---

declare void @callee1(ptr byval([9 x i32]) align 32, i32)

define void @f(i32 %a, ptr %b) {
  %v1 = alloca i8, i32 %a, align 8
  %v2 = load i32, ptr %v1, align 4
  call void @callee1(ptr byval([9 x i32]) align 32 %b, i32 %v2)
  ret void
}
