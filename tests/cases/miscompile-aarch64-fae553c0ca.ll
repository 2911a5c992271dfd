; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 global: wrong code [fptoui.sat:half]'
; verdict: miscompile
; summary: expected 0xffffffffffffffffffffffffffffffff, got 0xffffffffffffffff
; note: fptoui.sat of an infinite half to i128 saturates at 64 bits.
; relevance: ordinary
; check: execution
; where: aarch64 global
; cause: wrong code
; shape: ['fptoui.sat:half']
; configuration:
;   target: aarch64
;   selector: global
;   opt: 0
; llvm: 22.1.0
; suspects: ['LegalizerHelper::narrowScalarFPTOI', 'LegalizerHelper::narrowScalar', 'LegalizerHelper::narrowScalarDst', 'LegalizationArtifactCombiner::ArtifactValueFinder::tryCombineUnmergeDefs', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0x7c00'
;   junk: '0x0'
;   expected: '0xffffffffffffffffffffffffffffffff'
;   actual: '0xffffffffffffffff'
; ---

declare i128 @llvm.fptoui.sat.i128.f16(half)

define i128 @f(half %a) {
  %v1 = call i128 @llvm.fptoui.sat.i128.f16(half %a)
  ret i128 %v1
}
