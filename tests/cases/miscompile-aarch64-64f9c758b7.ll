; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [llvm.memmove:int]'
; verdict: miscompile
; summary: expected a return, got a call to @memmove with arguments that it does not allow, with junk in bits that the ABI leaves undefined
; note: The i32 length of llvm.memmove reaches memmove unextended.
; relevance: ordinary
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['llvm.memmove:int']
; targets: [aarch64, x86_64]
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['TwoAddressInstructionImpl::removeClobberedSrcRegMap', 'TwoAddressInstructionImpl::removeMapRegEntry', 'TwoAddressInstructionImpl::scanUses', 'AArch64RegisterInfo::shouldCoalesce']
; evidence:
;   arguments:
;     '%a': '0x2c5c8e913a70'
;     '%b': '0x2c5c8e9137d0'
;     '%c': '0x2'
;   memory:
;     '0x2c5c8e9137d0': 00 00
;   junk: '0xdeadbeefcafef00d'
;   expected: void
;   actual: a call to @memmove with arguments that it does not allow
; ---

declare void @llvm.memmove.p0.p0.i32(ptr, ptr, i32, i1)

define void @f(ptr %a, ptr %b, i32 %c) {
  tail call void @llvm.memmove.p0.p0.i32(ptr %a, ptr %b, i32 %c, i1 false)
  ret void
}
