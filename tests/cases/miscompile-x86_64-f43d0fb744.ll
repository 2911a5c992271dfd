; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [call:int store:int tail:abi win64cc:abi]'
; verdict: miscompile
; summary: expected 0x01, got 0x00 in the byte at @results+0x0
; note: '"zero-call-used-regs" clears the argument of a win64cc tail call.'
; relevance: ordinary
; because: [it also shows under x86_64 fast -O0]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['call:int', 'store:int', 'tail:abi', 'win64cc:abi']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: [CC_X86_Win64_C, 'SelectionDAGISel::SelectCodeCommon', CC_X86, 'DAGCombiner::mergeConsecutiveStores', pass 'instruction selection']
; evidence:
;   arguments: {}
;   junk: '0x0'
;   expected: void; [@results+0x0] = 01
;   actual: void; [@results+0x0] = 00
; ---

@results = global [1 x i64] zeroinitializer, align 16

define win64cc void @g(i8 %a) {
  store i8 %a, ptr @results, align 1
  ret void
}

define win64cc void @h(i8 %a) "zero-call-used-regs"="all" {
  tail call win64cc void @g(i8 %a)
  ret void
}

define void @f() {
  call win64cc void @h(i8 1)
  ret void
}
