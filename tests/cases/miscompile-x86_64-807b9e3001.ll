; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+avx512f -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [+avx512f:cpu alignstack:abi call:x86_fp80 intel_ocl_bicc:abi]'
; verdict: miscompile
; summary: expected a return, got SIGSEGV
; note: A realigned function segfaults around an intel_ocl_bicc call.
; relevance: ordinary
; because: [it also shows under x86_64 fast -O0 +avx512f]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['+avx512f:cpu', 'alignstack:abi', 'call:x86_fp80', 'intel_ocl_bicc:abi']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +avx512f
; llvm: 22.1.0
; suspects: [CC_Intel_OCL_BI, CC_X86_64_C, 'X86TargetLowering::LowerMemArgument', 'X86TargetLowering::LowerFormalArguments', pass 'instruction selection']
; evidence:
;   arguments: {}
;   junk: '0x0'
;   expected: void
;   actual: SIGSEGV
; ---

define intel_ocl_bicc void @g(x86_fp80 %a) {
  ret void
}

define void @f() alignstack(32) {
  call intel_ocl_bicc void @g(x86_fp80 0xK00000000000000000000)
  ret void
}
