; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -mattr=+slow-misaligned-128store -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [+slow-misaligned-128store:cpu alloca:int getelementptr:int llvm.memset:int load:int]'
; verdict: miscompile
; summary: expected 0xffffffff, got 0x0
; note: A load is moved above the second half of a split store that it reads.
; relevance: unusual
; because: [it is gone after default<O2>]
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['+slow-misaligned-128store:cpu', 'alloca:int', 'getelementptr:int', 'llvm.memset:int', 'load:int']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
;   features: +slow-misaligned-128store
; llvm: 22.1.0
; suspects: ['BaseIndexOffset::computeAliasing', pass 'postmisched', 'DAGCombiner::visitTokenFactor', 'DAGCombiner::visitLOAD', 'AddressingModeMatcher::matchOperationAddr']
; evidence:
;   arguments:
;     '%a': '0x100'
;   junk: '0x0'
;   expected: '0xffffffff'
;   actual: '0x0'
; ---

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define i32 @f(i64 %a) {
  %v1 = alloca i8, i64 %a, align 8
  call void @llvm.memset.p0.i64(ptr %v1, i8 -1, i64 128, i1 false)
  %v2 = getelementptr i8, ptr %v1, i64 8
  %v3 = load i32, ptr %v2, align 4
  ret i32 %v3
}
