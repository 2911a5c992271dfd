; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+avx512f -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [+avx512f:cpu smul.with.overflow:vector store:mask]'
; verdict: miscompile
; summary: expected void, got SIGSEGV
; note: With AVX-512F, code that stores the overflow flags of an <8 x i32> multiplication by 1 segfaults on a valid pointer.
; relevance: ordinary
; because: [it also shows under x86_64 fast -O0 +avx512f]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['+avx512f:cpu', 'smul.with.overflow:vector', 'store:mask']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +avx512f
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': <0x4, 0x3, 0x2, 0x5, 0x7, 0x0, 0x1, 0xd>
;     '%b': '0x2c5c8e9137c4'
;   junk: '0x0'
;   expected: void
;   actual: SIGSEGV
; ---

declare { <8 x i32>, <8 x i1> } @llvm.smul.with.overflow.v8i32(<8 x i32>, <8 x i32>)

define void @f(<8 x i32> %a, ptr %b) {
  %v1 = call { <8 x i32>, <8 x i1> } @llvm.smul.with.overflow.v8i32(<8 x i32> %a, <8 x i32> <i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1>)
  %v2 = extractvalue { <8 x i32>, <8 x i1> } %v1, 1
  store <8 x i1> %v2, ptr %b, align 1
  ret void
}
