; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [extractelement:vector sub:int]'
; verdict: miscompile
; summary: expected poison, got SIGSEGV
; note: The clamp of a lane's index is folded away by the index's nuw, so a poison index reaches outside the stack slot.
; upstream: https://github.com/llvm/llvm-project/issues/88959
; relevance: ordinary
; because: [it also shows under x86_64 fast -O0]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['extractelement:vector', 'sub:int']
; targets: [aarch64, x86_64]
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['TargetLowering::SimplifyDemandedBits', 'DAGCombiner::SearchForAndLoads', 'X86TargetLowering::targetShrinkDemandedConstant', 'DAGCombiner::visitAND', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0x3d8befc'
;     '%b': <0xfffffffe, 0x79>
;   junk: '0x0'
;   expected: poison
;   actual: SIGSEGV
; ---

define i32 @f(i32 %a, <2 x i32> %b) {
  %v1 = sub nuw i32 1, %a
  %v2 = extractelement <2 x i32> %b, i32 %v1
  ret i32 %v2
}
