; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O0 -mattr=+avx512vl,+avx512dq -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [+avx512dq:cpu +avx512vl:cpu add:mask bitcast:mask icmp:int trunc:vector]'
; verdict: miscompile
; summary: expected 0x1, got 0x0, with junk in bits that the ABI leaves undefined
; note: add of an <8 x i1> that is also cast to i8 reads an unset mask register
; relevance: unusual
; because: [llc does not pick SelectionDAG for x86_64 at -O0]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['+avx512dq:cpu', '+avx512vl:cpu', 'add:mask', 'bitcast:mask', 'icmp:int', 'trunc:vector']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 0
;   features: +avx512vl,+avx512dq
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': <0x0, 0x0, 0x0, 0x0, 0x0, 0x0, 0x0, 0x0>
;     '%b': <0x0, 0x0, 0x0, 0x0, 0x0, 0x0, 0x0, 0x0>
;   junk: '0xdeadbeefcafef00d'
;   expected: '0x1'
;   actual: '0x0'
;   also:
;     crash: 'Bad machine code: Using an undefined physical register KXORBkk (x86_64)'
; ---

define i1 @f(<8 x i32> %a, <8 x i1> %b) {
  %v1 = trunc <8 x i32> %a to <8 x i1>
  %v2 = bitcast <8 x i1> %v1 to i8
  %v3 = add <8 x i1> %v1, %b
  %v4 = bitcast <8 x i1> %v3 to i8
  %v5 = icmp eq i8 %v2, %v4
  ret i1 %v5
}
