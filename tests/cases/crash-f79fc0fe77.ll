; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash: unimplemented reg-to-reg copy UNREACHABLE in AArch64InstrInfo::copyPhysReg #965d'
; verdict: crash
; summary: unimplemented reg-to-reg copy UNREACHABLE in AArch64InstrInfo::copyPhysReg
; note: Inline assembly with an i8 tied to {x2} needs an impossible register copy
; relevance: ordinary
; check: crash
; cause: unimplemented reg-to-reg copy UNREACHABLE in AArch64InstrInfo::copyPhysReg
; variant: 965d
; configuration:
;   target: aarch64
;   selector: global
;   opt: 0
; llvm: 22.1.0
; suspects: [expandReductions, 'AArch64TargetLowering::fallBackToDAGISel', 'AArch64InstrInfo::copyPhysReg', 'TargetInstrInfo::lowerCopy', 'ExpandPostRA::run', pass 'ExpandPostRA']
; evidence:
;   message: |-
;     X2 = COPY W0
;     unimplemented reg-to-reg copy
;     UNREACHABLE executed at AArch64InstrInfo.cpp:5950!
; ---

define void @f(i8 %a) {
  %v1 = call i8 asm sideeffect "", "={x2},0"(i8 %a)
  ret void
}
