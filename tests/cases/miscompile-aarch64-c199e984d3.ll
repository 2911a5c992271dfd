; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 fast: wrong code [call:int preserve_nonecc:abi store:int]'
; verdict: miscompile
; summary: expected 0x00, got 0x02 in the byte at @results+0x0, the first of 4 wrong bytes
; note: A preserve_nonecc call passes its argument in w0, and the callee reads w20.
; relevance: unusual
; because: [llc does not pick FastISel for aarch64 at -O0]
; check: execution
; where: aarch64 fast
; cause: wrong code
; shape: ['call:int', 'preserve_nonecc:abi', 'store:int']
; configuration:
;   target: aarch64
;   selector: fast
;   opt: 0
; llvm: 22.1.0
; suspects: ['SelectionDAGISel::LowerArguments', getCopyFromParts, 'SelectionDAGISel::SelectAllBasicBlocks', 'AArch64FastISel::fastLowerArguments', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0x0'
;   junk: '0x0'
;   expected: void; [@results+0x0] = 00 00 00 00
;   actual: void; [@results+0x0] = 02 02 02 02
; ---

@results = global [1 x i64] zeroinitializer, align 16

define preserve_nonecc void @g(i32 %a) {
  store i32 %a, ptr @results, align 4
  ret void
}

define void @f(i32 %a) {
  call preserve_nonecc void @g(i32 %a)
  ret void
}
