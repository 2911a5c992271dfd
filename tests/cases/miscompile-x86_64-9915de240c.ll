; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [call:int]'
; verdict: miscompile
; summary: expected 0x80, got 0x0 in element 1
; note: '"zero-call-used-regs" clears the register of a result''s second i8.'
; relevance: ordinary
; because: [it also shows under x86_64 fast -O0]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['call:int']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['PEIImpl::insertZeroCallUsedRegs', 'DAGCombiner::deleteAndRecombine', 'TargetLowering::LowerCallTo', RetCC_X86Common]
; evidence:
;   arguments: {}
;   supplied:
;     '@outside_86dbeb2a': 0xc2, 0x80
;   junk: '0x0'
;   expected: <0xc2, 0x80>
;   actual: <0xc2, 0x0>
; ---

declare { i8, i8 } @outside_86dbeb2a()

define { i8, i8 } @f() "zero-call-used-regs"="all" {
  %v1 = call { i8, i8 } @outside_86dbeb2a()
  ret { i8, i8 } %v1
}
