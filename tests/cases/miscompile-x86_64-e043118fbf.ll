; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [byval:abi call:bool llvm.memset:int load:int preserve_nonecc:abi store:int zext:int]'
; verdict: miscompile
; summary: expected 0x02, got 0x00 in the byte at %a+0
; note: Under preserve_nonecc, a byval argument is not copied.
; upstream: https://github.com/llvm/llvm-project/pull/192300
; relevance: ordinary
; because: [it also shows under x86_64 fast -O0]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['byval:abi', 'call:bool', 'llvm.memset:int', 'load:int', 'preserve_nonecc:abi', 'store:int', 'zext:int']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGCombiner::mayAlias', 'SelectionDAGISel::SelectCodeCommon', tryToFoldExtendOfConstant, 'DAGCombiner::visitLOAD', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0x2c5c8e913000'
;   memory:
;     '0x2c5c8e913000': 02 04 00 00
;   junk: '0x0'
;   expected: void; [0x2c5c8e913000] = 02
;   actual: void; [0x2c5c8e913000] = 00
; ---

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define preserve_nonecc void @g(ptr %a, ptr byval(i32) %b) {
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 14, i1 false)
  %v1 = load i8, ptr %b, align 1
  %v2 = zext i8 %v1 to i64
  store i64 %v2, ptr %a, align 8
  ret void
}

define void @f(ptr %a) {
  call preserve_nonecc void @g(ptr %a, ptr byval(i32) %a)
  ret void
}
