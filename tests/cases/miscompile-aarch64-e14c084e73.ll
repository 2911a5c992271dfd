; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 global: wrong code [sqrt:fp128]'
; verdict: miscompile
; summary: expected 0x1fc80000000000000000000000000000, got 0x0
; note: sqrt of a small constant fp128 is folded to zero.
; relevance: unusual
; because: [llc does not pick GlobalISel for aarch64 at -O2]
; check: execution
; where: aarch64 global
; cause: wrong code
; shape: ['sqrt:fp128']
; configuration:
;   target: aarch64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; suspects: ['AArch64PreLegalizerCombinerImpl::runCustomAction', 'CombinerHelper::applyCombineConstantFoldFpUnary', 'CodeGenPrepare::dupRetToEnableTailCallOpts', 'CodeGenPrepare::optimizeCallInst', pass 'instruction selection']
; evidence:
;   arguments: {}
;   junk: '0x0'
;   expected: '0x1fc80000000000000000000000000000'
;   actual: '0x0'
; ---

declare fp128 @llvm.sqrt.f128(fp128)

define fp128 @f() {
  %v1 = call fp128 @llvm.sqrt.f128(fp128 0xL00000000000000010000000000000000)
  ret fp128 %v1
}
