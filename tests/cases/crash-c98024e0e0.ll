; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash: Unsupported register size. UNREACHABLE in X86GenRegisterBankInfo::getPartialMappingIdx'
; verdict: crash
; summary: Unsupported register size. UNREACHABLE in X86GenRegisterBankInfo::getPartialMappingIdx
; note: A volatile load of <4 x i8> aborts LLVM over an unsupported register size.
; relevance: experimental
; because: [llc does not pick GlobalISel for x86_64]
; check: crash
; cause: Unsupported register size. UNREACHABLE in X86GenRegisterBankInfo::getPartialMappingIdx
; configuration:
;   target: x86_64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; evidence:
;   message: |-
;     Unsupported register size.
;     UNREACHABLE executed at X86RegisterBankInfo.cpp:190!
; ---

define void @f(ptr %a) {
  %v1 = load volatile <4 x i8>, ptr %a, align 4
  ret void
}
