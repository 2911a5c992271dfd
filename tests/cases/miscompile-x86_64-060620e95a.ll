; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [call:int tailcc:abi]'
; verdict: miscompile
; summary: expected a return, got SIGSEGV
; note: A tailcc call with stack arguments segfaults under speculative_load_hardening.
; relevance: unusual
; because: [it is gone after default<O2>]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['call:int', 'tailcc:abi']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: [TrackingStatistic, pass 'x86-cf-opt', 'X86SpeculativeLoadHardeningPass::extractPredStateFromSP', 'X86SpeculativeLoadHardeningPass::tracePredStateThroughBlocksAndHarden', 'X86SpeculativeLoadHardeningPass::tracePredStateThroughIndirectBranches']
; evidence:
;   arguments:
;     '%a': '0x0'
;     '%b': '0x4'
;     '%c': '0x4'
;     '%d': <0x0, 0x8, 0x2>
;     '%e': '0x2c5c8e913fe0'
;   junk: '0x0'
;   expected: void
;   actual: SIGSEGV
; ---

define tailcc void @g(i32 %a, i32 %b, i32 %c, i32 %d, [3 x i64] %e, ptr %f) {
  ret void
}

define void @f(i32 %a, i64 %b, i64 %c, [3 x i64] %d, ptr %e) speculative_load_hardening {
  call tailcc void @g(i32 %a, i32 0, i32 %a, i32 0, [3 x i64] %d, ptr %e)
  ret void
}
