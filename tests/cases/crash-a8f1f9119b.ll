; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -mattr=+sve2-bitperm -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -o - %s
; ---
; format: 1
; signature: 'crash: Cannot implicitly convert a scalable size to a fixed-width size in `TypeSize::operator ScalarTy()` in AArch64FastISel::selectGetElementPtr'
; verdict: crash
; summary: Cannot implicitly convert a scalable size to a fixed-width size in `TypeSize::operator ScalarTy()` in AArch64FastISel::selectGetElementPtr
; note: getelementptr over a scalable vector aborts
; relevance: unusual
; because: [llc does not pick FastISel for aarch64 at -O0]
; check: crash
; cause: Cannot implicitly convert a scalable size to a fixed-width size in `TypeSize::operator ScalarTy()` in AArch64FastISel::selectGetElementPtr
; configuration:
;   target: aarch64
;   selector: fast
;   opt: 0
;   features: +sve2-bitperm
; llvm: 22.1.0
; suspects: ['AArch64FastISel::selectGetElementPtr', 'FastISel::selectInstruction', 'SelectionDAGISel::SelectAllBasicBlocks', pass 'SelectionDAGISel']
; evidence:
;   message: 'LLVM ERROR: Cannot implicitly convert a scalable size to a fixed-width size in `TypeSize::operator ScalarTy()`'
; ---

define ptr @f(ptr %a) {
  %v1 = getelementptr <vscale x 16 x i8>, ptr %a, i32 1
  ret ptr %v1
}
