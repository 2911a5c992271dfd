; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -o - %s
; ---
; format: 1
; signature: 'crash: unimplemented reg-to-reg copy UNREACHABLE in AArch64InstrInfo::copyPhysReg #4550'
; verdict: crash
; summary: unimplemented reg-to-reg copy UNREACHABLE in AArch64InstrInfo::copyPhysReg
; note: A 256-bit SVE vector that passes between two intrinsics needs an impossible register copy.
; relevance: unusual
; because: [llc does not pick FastISel for aarch64 at -O0]
; check: crash
; cause: unimplemented reg-to-reg copy UNREACHABLE in AArch64InstrInfo::copyPhysReg
; variant: '4550'
; configuration:
;   target: aarch64
;   selector: fast
;   opt: 0
; llvm: 22.1.0
; suspects: ['RegsForValue::RegsForValue', 'SelectionDAGBuilder::getValueImpl', 'AArch64InstrInfo::copyPhysReg', 'TargetInstrInfo::lowerCopy', 'ExpandPostRA::run', pass 'ExpandPostRA']
; evidence:
;   message: |-
;     Q0 = COPY Z1
;     unimplemented reg-to-reg copy
;     UNREACHABLE executed at AArch64InstrInfo.cpp:5950!
; ---

declare <16 x half> @llvm.experimental.vector.extract.v16f16.nxv16f16(<vscale x 16 x half>, i64)
declare <4 x half> @llvm.experimental.vector.extract.v4f16.v16f16(<16 x half>, i64)

define <4 x half> @f(<vscale x 16 x half> %a) vscale_range(4,4) "target-features"="+sve" {
  %v1 = call <16 x half> @llvm.experimental.vector.extract.v16f16.nxv16f16(<vscale x 16 x half> %a, i64 0)
  %v2 = call <4 x half> @llvm.experimental.vector.extract.v4f16.v16f16(<16 x half> %v1, i64 4)
  ret <4 x half> %v2
}
