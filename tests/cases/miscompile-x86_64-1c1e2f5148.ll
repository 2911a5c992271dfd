; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [and:odd icmp:odd shl:odd]'
; verdict: miscompile
; summary: expected 0x1, got 0x0
; note: A comparison of a masked i5 with its shift becomes one with a rotation, which tests more bits.
; relevance: unusual
; because: [it needs i5]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['and:odd', 'icmp:odd', 'shl:odd']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['TargetLowering::SimplifyDemandedBits', 'DAGCombiner::visitRotate', 'TargetLowering::expandROT', FoldValue, pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0x2'
;   junk: '0x0'
;   expected: '0x1'
;   actual: '0x0'
; ---

define i1 @f(i5 %a) {
  %v1 = and i5 %a, -16
  %v2 = shl i5 %a, 4
  %v3 = icmp eq i5 %v1, %v2
  ret i1 %v3
}
