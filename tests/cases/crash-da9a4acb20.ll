; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -mattr=+lse -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `TM.getOptLevel() == CodeGenOptLevel::None && "cmpxchg survived AtomicExpand at optlevel > -O0"'' failed in AArch64FastISel'
; verdict: crash
; summary: Assertion `TM.getOptLevel() == CodeGenOptLevel::None && "cmpxchg survived AtomicExpand at optlevel > -O0"' failed in AArch64FastISel
; note: atomicrmw fmax asserts on the cmpxchg that it becomes
; relevance: experimental
; because: [llc does not pick FastISel for aarch64 at -O2]
; check: crash
; cause: Assertion `TM.getOptLevel() == CodeGenOptLevel::None && "cmpxchg survived AtomicExpand at optlevel > -O0"' failed in AArch64FastISel
; configuration:
;   target: aarch64
;   selector: fast
;   opt: 2
;   features: +lse
; llvm: 22.1.0
; suspects: ['AArch64FastISel::fastSelectInstruction', 'FastISel::selectInstruction', 'SelectionDAGISel::SelectAllBasicBlocks', pass 'SelectionDAGISel']
; evidence:
;   message: 'AArch64FastISel.cpp:5038: bool {anonymous}::AArch64FastISel::selectAtomicCmpXchg(const llvm::AtomicCmpXchgInst*): Assertion `TM.getOptLevel() == CodeGenOptLevel::None && "cmpxchg survived AtomicExpand at optlevel > -O0"'' failed.'
; ---

define void @f(ptr %a, float %b) {
  %v1 = atomicrmw fmax ptr %a, float %b acquire, align 4
  ret void
}
