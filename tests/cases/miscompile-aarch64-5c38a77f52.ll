; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 global: wrong code [fcmp:float select:float]'
; verdict: miscompile
; summary: expected 0xff800001 (nan), got 0xffc00001 (nan)
; note: select on fcmp ult with a constant becomes fmin, which quiets a signalling NaN.
; relevance: unusual
; because: [llc does not pick GlobalISel for aarch64 at -O2]
; unsettled: [what a signalling NaN does]
; check: execution
; where: aarch64 global
; cause: wrong code
; shape: ['fcmp:float', 'select:float']
; configuration:
;   target: aarch64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; suspects: ['CombinerHelper::matchFPSelectToMinMax', 'CombinerHelper::getFPMinMaxOpcForSelect', 'AArch64PreLegalizerCombinerImpl::runCustomAction', 'CombinerHelper::matchCombineFMinMaxNaN', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0xff800001'
;   junk: '0x0'
;   expected: '0xff800001'
;   actual: '0xffc00001'
; ---

define float @f(float %a) {
  %v1 = fcmp ult float %a, 0x402E000000000000
  %v2 = select i1 %v1, float %a, float 0x402E000000000000
  ret float %v2
}
