; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [byval:abi call:bool getelementptr:int intel_ocl_bicc:abi llvm.memmove:int]'
; verdict: miscompile
; summary: expected void; [0x2c5c8e913001] = 04, got void; [0x2c5c8e913001] = 02
; note: Under intel_ocl_bicc, a byval argument is not copied.
; relevance: ordinary
; because: [it also shows under x86_64 fast -O0]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['byval:abi', 'call:bool', 'getelementptr:int', 'intel_ocl_bicc:abi', 'llvm.memmove:int']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': '0x2c5c8e913000'
;   memory:
;     '0x2c5c8e913000': 02 04 00 00 04 03 01 0e 0f 18 02 07 02 08 0f 03
;   junk: '0x0'
;   expected: void; [0x2c5c8e913001] = 04
;   actual: void; [0x2c5c8e913001] = 02
; ---

declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)

define intel_ocl_bicc void @g(ptr byval({ double, double }) %a) {
  %v1 = getelementptr i8, ptr %a, i64 1
  call void @llvm.memmove.p0.p0.i64(ptr %v1, ptr %a, i64 1, i1 false)
  ret void
}

define void @f(ptr %a) {
  call intel_ocl_bicc void @g(ptr byval({ double, double }) %a)
  ret void
}
