; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O0 -mattr=+avx512bitalg -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -o - %s
; ---
; format: 1
; signature: 'crash: Cannot emit physreg copy instruction in X86InstrInfo::copyPhysReg'
; verdict: crash
; summary: Cannot emit physreg copy instruction in X86InstrInfo::copyPhysReg
; note: With AVX-512 BITALG, returning a phi of <2 x i1> values stops LLVM at a register copy that it cannot emit.
; relevance: ordinary
; check: crash
; cause: Cannot emit physreg copy instruction in X86InstrInfo::copyPhysReg
; configuration:
;   target: x86_64
;   selector: fast
;   opt: 0
;   features: +avx512bitalg
; llvm: 22.1.0
; evidence:
;   message: 'LLVM ERROR: Cannot emit physreg copy instruction'
; ---

declare <2 x i1> @llvm.usub.sat.v2i1(<2 x i1>, <2 x i1>)
declare <2 x i1> @llvm.fshr.v2i1(<2 x i1>, <2 x i1>, <2 x i1>)

define <2 x i1> @f(<2 x i1> %a, i1 %b) {
entry:
  switch i1 %b, label %block1 [
    i1 true, label %block2
  ]
block1:
  br label %block3
block2:
  %v1 = call <2 x i1> @llvm.usub.sat.v2i1(<2 x i1> %a, <2 x i1> %a)
  %v2 = call <2 x i1> @llvm.fshr.v2i1(<2 x i1> %a, <2 x i1> %v1, <2 x i1> %a)
  br label %block3
block3:
  %v3 = phi <2 x i1> [ %a, %block1 ], [ %v2, %block2 ]
  ret <2 x i1> %v3
}
