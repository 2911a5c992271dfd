; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [uitofp:wide]'
; verdict: miscompile
; summary: expected 0x7f800000 (inf), got 0xbf000000 (-0.5)
; note: uitofp of an i256 that overflows float gives a negative number.
; relevance: unusual
; because: [it needs i256]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['uitofp:wide']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: [expandIToFP, 'IRBuilderBase::CreateTrunc', 'IRBuilderBase::CreateCondBr', 'IRBuilderBase::CreateOr']
; evidence:
;   arguments:
;     '%a': '0x8000000000000000000000000000000000000000000000000000000000000000'
;   junk: '0x0'
;   expected: '0x7f800000'
;   actual: '0xbf000000'
; ---

define float @f(i256 %a) {
  %v1 = uitofp i256 %a to float
  ret float %v1
}
