; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [fcmp:float select:float sqrt:float]'
; verdict: miscompile
; summary: expected 0x7fc00000 (nan), got 0xffc00000 (nan)
; note: 'x < 0.0 ? NaN : sqrt(x) loses its select, and gives another NaN.'
; relevance: ordinary
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['fcmp:float', 'select:float', 'sqrt:float']
; targets: [aarch64, x86_64]
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGCombiner::deleteAndRecombine', 'DAGCombiner::SimplifySelectOps', 'DAGCombiner::visitSELECT', 'TwoAddressInstructionImpl::run', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0x80800000'
;   junk: '0x0'
;   expected: '0x7fc00000'
;   actual: '0xffc00000'
; ---

declare float @llvm.sqrt.f32(float)

define float @f(float %a) {
  %v1 = fcmp ult float %a, 0x0000000000000000
  %v2 = call float @llvm.sqrt.f32(float %a)
  %v3 = select i1 %v1, float 0x7FF8000000000000, float %v2
  ret float %v3
}
