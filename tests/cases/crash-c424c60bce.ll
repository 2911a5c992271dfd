; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash: Unsupported FPConstant size UNREACHABLE in getAPFloatFromSize'
; verdict: crash
; summary: Unsupported FPConstant size UNREACHABLE in getAPFloatFromSize
; note: A combine that makes an fp128 constant, as for powi by 0, reaches unreachable code.
; relevance: unusual
; because: [llc does not pick GlobalISel for aarch64 at -O2]
; check: crash
; cause: Unsupported FPConstant size UNREACHABLE in getAPFloatFromSize
; configuration:
;   target: aarch64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; suspects: [getAPFloatFromSize, 'CombinerHelper::applyExpandFPowI', 'AArch64PreLegalizerCombinerImpl::runCustomAction', pass 'AArch64PreLegalizerCombiner']
; evidence:
;   message: |-
;     Unsupported FPConstant size
;     UNREACHABLE executed at Utils.cpp:666!
; ---

declare fp128 @llvm.powi.f128.i32(fp128, i32)

define fp128 @f(fp128 %a) {
  %v1 = call fp128 @llvm.powi.f128.i32(fp128 %a, i32 0)
  ret fp128 %v1
}
