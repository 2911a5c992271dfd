; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 global: wrong code [fma:float fneg:float]'
; verdict: miscompile
; summary: expected 0x80000000 (-0), got 0x0 (0)
; note: fneg of fma becomes fnmadd, which gives a zero the other sign.
; relevance: ordinary
; check: execution
; where: aarch64 global
; cause: wrong code
; shape: ['fma:float', 'fneg:float']
; configuration:
;   target: aarch64
;   selector: global
;   opt: 0
; llvm: 22.1.0
; suspects: [runImpl, expandReductions, 'AArch64InstructionSelector::select', 'SMECallAttrs::SMECallAttrs']
; evidence:
;   arguments:
;     '%a': '0x80000000'
;   junk: '0x0'
;   expected: '0x80000000'
;   actual: '0x0'
; ---

declare float @llvm.fma.f32(float, float, float)

define float @f(float %a) {
  %v1 = tail call float @llvm.fma.f32(float %a, float %a, float %a)
  %v2 = fneg float %v1
  ret float %v2
}
