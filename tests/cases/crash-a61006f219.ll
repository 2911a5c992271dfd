; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -o - %s
; ---
; format: 1
; signature: 'crash: unimplemented reg-to-reg copy UNREACHABLE in AArch64InstrInfo::copyPhysReg'
; verdict: crash
; summary: unimplemented reg-to-reg copy UNREACHABLE in AArch64InstrInfo::copyPhysReg
; note: Storing a <64 x i1> argument cast to <2 x i32> aborts LLVM at a copy from a D register to a W register.
; relevance: experimental
; because: [llc does not pick FastISel for aarch64 at -O2]
; check: crash
; cause: unimplemented reg-to-reg copy UNREACHABLE in AArch64InstrInfo::copyPhysReg
; configuration:
;   target: aarch64
;   selector: fast
;   opt: 2
; llvm: 22.1.0
; evidence:
;   message: |-
;     W8 = COPY D1
;     unimplemented reg-to-reg copy
;     UNREACHABLE executed at AArch64InstrInfo.cpp:5950!
;   also:
;     crash: 'Bad machine code: Using a killed virtual register COPY (aarch64)'
; ---

define <2 x i1> @f(<64 x i1> %a, ptr %b) {
  %v1 = bitcast <64 x i1> %a to <2 x i32>
  store <2 x i32> %v1, ptr %b, align 1
  ret <2 x i1> zeroinitializer
}
