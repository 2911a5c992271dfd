; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 global: wrong code [fma:half]'
; verdict: miscompile
; summary: expected 0x48b7 (9.4296875), got 0x48b8 (9.4375)
; note: fma of half goes through float, and rounds twice.
; relevance: ordinary
; check: execution
; where: aarch64 global
; cause: wrong code
; shape: ['fma:half']
; configuration:
;   target: aarch64
;   selector: global
;   opt: 0
; llvm: 22.1.0
; suspects: ['IRTranslator::translateSimpleIntrinsic', 'AArch64RegisterBankInfo::getInstrMapping', 'LegalizerHelper::widenScalar', 'LegalizerWorkListManager::createdInstr', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0x4200'
;     '%b': '0x424a'
;     '%c': '0x8001'
;   junk: '0x0'
;   expected: '0x48b7'
;   actual: '0x48b8'
; ---

declare half @llvm.fma.f16(half, half, half)

define half @f(half %a, half %b, half %c) {
  %v1 = call half @llvm.fma.f16(half %a, half %b, half %c)
  ret half %v1
}
