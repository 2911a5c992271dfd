; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -o - %s
; ---
; format: 1
; signature: 'crash: unimplemented reg-to-reg copy UNREACHABLE in AArch64InstrInfo::copyPhysReg #3411'
; verdict: crash
; summary: unimplemented reg-to-reg copy UNREACHABLE in AArch64InstrInfo::copyPhysReg
; note: add of a <1 x i128> argument needs an impossible register copy.
; relevance: unusual
; because: [llc does not pick FastISel for aarch64 at -O0]
; check: crash
; cause: unimplemented reg-to-reg copy UNREACHABLE in AArch64InstrInfo::copyPhysReg
; variant: '3411'
; configuration:
;   target: aarch64
;   selector: fast
;   opt: 0
; llvm: 22.1.0
; suspects: ['AArch64InstrInfo::copyPhysReg', 'TargetRegisterInfo::getRegAsmName', 'TargetInstrInfo::lowerCopy', 'ExpandPostRA::run', pass 'ExpandPostRA']
; evidence:
;   message: |-
;     X8 = COPY Q0
;     unimplemented reg-to-reg copy
;     UNREACHABLE executed at AArch64InstrInfo.cpp:5950!
; ---

define <1 x i128> @f(<1 x i128> %a) {
  %v1 = add <1 x i128> %a, %a
  ret <1 x i128> %v1
}
