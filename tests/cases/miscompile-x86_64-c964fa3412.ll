; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+avx -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 fast: wrong code [+avx:cpu alloca:int br:bool call:float icmp:int llvm.memset:int preserve_allcc:abi store:int]'
; verdict: miscompile
; summary: expected void, got SIGSEGV
; note: A recursive preserve_allcc function with an alloca and stack arguments segfaults.
; relevance: experimental
; because: [llc does not pick FastISel for x86_64 at -O2]
; check: execution
; where: x86_64 fast
; cause: wrong code
; shape: ['+avx:cpu', 'alloca:int', 'br:bool', 'call:float', 'icmp:int', 'llvm.memset:int', 'preserve_allcc:abi', 'store:int']
; configuration:
;   target: x86_64
;   selector: fast
;   opt: 2
;   features: +avx
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': '0x100000000'
;     '%b': <0xf66c6d302f7b8a7d, 0xea3fc3237ba375e9, 0x3>
;     '%c': <0x406fe00000000000, 0x0>
;   junk: '0x0'
;   expected: void
;   actual: SIGSEGV
;   also:
;     crash: 'Bad machine code: Using an undefined physical register VMOVSDmr (x86_64)'
; ---

@results = global [1 x i64] zeroinitializer, align 16
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define preserve_allcc void @g(i64 %a, { i64, i64, i64 } %b, i64 %c, i64 %d, i64 %e, { double, i64 } %f) "frame-pointer"="non-leaf" {
entry:
  %v1 = alloca [32 x i8], align 4
  call void @llvm.memset.p0.i64(ptr %v1, i8 127, i64 32, i1 false)
  %v2 = icmp eq i64 %a, 0
  br i1 %v2, label %block1, label %block2
block1:
  store i64 %c, ptr @results, align 8
  ret void
block2:
  call preserve_allcc void @g(i64 %e, { i64, i64, i64 } %b, i64 0, i64 0, i64 %d, { double, i64 } %f)
  ret void
}

define void @f(i64 %a, { i64, i64, i64 } %b, { double, i64 } %c) {
  call preserve_allcc void @g(i64 %a, { i64, i64, i64 } %b, i64 %a, i64 %a, i64 %a, { double, i64 } %c)
  ret void
}
