; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Not supported Pred UNREACHABLE in X86TargetLowering::emitCmpArithAtomicRMWIntrinsic'
; verdict: crash
; summary: Not supported Pred UNREACHABLE in X86TargetLowering::emitCmpArithAtomicRMWIntrinsic
; note: An unsigned comparison of the new value of an atomicrmw sub with 0 reaches unreachable code
; relevance: ordinary
; because: [it also shows under x86_64 fast -O0]
; check: crash
; cause: Not supported Pred UNREACHABLE in X86TargetLowering::emitCmpArithAtomicRMWIntrinsic
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['X86TargetLowering::emitCmpArithAtomicRMWIntrinsic', 'AtomicExpandImpl::tryExpandAtomicRMW', 'AtomicExpandImpl::processAtomicInstr', pass 'AtomicExpand']
; evidence:
;   message: |-
;     Not supported Pred
;     UNREACHABLE executed at X86ISelLowering.cpp:32336!
; ---

define i1 @f(ptr %a, i32 %b) {
  %v1 = atomicrmw sub ptr %a, i32 %b acquire, align 4
  %v2 = sub i32 %v1, %b
  %v3 = icmp samesign ult i32 %v2, 0
  ret i1 %v3
}
