; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 global: wrong code [alloca:int call:bool call:int preserve_nonecc:abi zext:int]'
; verdict: miscompile
; summary: expected 0x2c5c8e9137c0, got invalid memory read
; note: A function with a dynamic, over-aligned alloca reads a wild address after a preserve_nonecc call.
; relevance: unusual
; because: [llc does not pick GlobalISel for aarch64 at -O2]
; check: execution
; where: aarch64 global
; cause: wrong code
; shape: ['alloca:int', 'call:bool', 'call:int', 'preserve_nonecc:abi', 'zext:int']
; configuration:
;   target: aarch64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; suspects: ['InlineSpiller::spill', isMoveInstr, 'InlineSpiller::reMaterializeFor', 'SlotIndexes::getInstructionIndex']
; evidence:
;   arguments:
;     '%a': '0x2c5c8e9137c0'
;     '%b': '0x8'
;   junk: '0x0'
;   expected: '0x2c5c8e9137c0'
;   actual: invalid memory read
; ---

declare void @callee2()

define preserve_nonecc { i64, i64 } @g([2 x i8] %a, ptr %b) {
  %v1 = extractvalue [2 x i8] %a, 0
  call void @callee2()
  %v2 = zext i8 %v1 to i64
  %v3 = insertvalue { i64, i64 } zeroinitializer, i64 %v2, 1
  ret { i64, i64 } %v3
}

define ptr @f(ptr %a, i64 %b) {
  %v1 = alloca i8, i64 %b, align 64
  %v2 = call preserve_nonecc { i64, i64 } @g([2 x i8] zeroinitializer, ptr %v1)
  ret ptr %a
}
