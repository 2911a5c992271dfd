; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O0 -mattr=+avx -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -o - %s
; ---
; format: 1
; signature: 'crash: Cannot emit physreg copy instruction in X86InstrInfo::copyPhysReg #2eef'
; verdict: crash
; summary: Cannot emit physreg copy instruction in X86InstrInfo::copyPhysReg
; note: A <16 x bfloat> that passes between two intrinsics needs an impossible register copy.
; relevance: ordinary
; check: crash
; cause: Cannot emit physreg copy instruction in X86InstrInfo::copyPhysReg
; variant: 2eef
; configuration:
;   target: x86_64
;   selector: fast
;   opt: 0
;   features: +avx
; llvm: 22.1.0
; suspects: ['DAGTypeLegalizer::ExpandOp_BITCAST', 'SelectionDAGBuilder::getValueImpl', 'X86InstrInfo::copyPhysReg', 'TargetInstrInfo::lowerCopy', 'ExpandPostRA::run', pass 'ExpandPostRA']
; evidence:
;   message: 'LLVM ERROR: Cannot emit physreg copy instruction'
; ---

declare <16 x bfloat> @llvm.powi.v16bf16.i32(<16 x bfloat>, i32)
declare <16 x i8> @llvm.fptoui.sat.v16i8.v16bf16(<16 x bfloat>)

define <16 x i8> @f(<16 x bfloat> %a) {
  %v1 = call <16 x bfloat> @llvm.powi.v16bf16.i32(<16 x bfloat> %a, i32 0)
  %v2 = call <16 x i8> @llvm.fptoui.sat.v16i8.v16bf16(<16 x bfloat> %v1)
  ret <16 x i8> %v2
}
