; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -mattr=+slow-misaligned-128store -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [+slow-misaligned-128store:cpu bitcast:mask icmp:vector]'
; verdict: miscompile
; summary: expected 0x4, got 0x0
; note: A truncating store is split as if it were a plain one, so a <16 x i1> cast to i16 is wrong.
; relevance: ordinary
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['+slow-misaligned-128store:cpu', 'bitcast:mask', 'icmp:vector']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
;   features: +slow-misaligned-128store
; llvm: 22.1.0
; suspects: ['DAGTypeLegalizer::PromoteIntRes_BITCAST', vectorToScalarBitmask, 'DAGTypeLegalizer::CustomLowerNode', 'DAGTypeLegalizer::CreateStackStoreLoad', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': <0x2, 0x2, 0x0, 0x26, 0x4, 0x0, 0x4, 0xf, 0x3f, 0x3, 0x2, 0x2, 0x3, 0x15, 0x2, 0x0>
;     '%b': <0x40, 0x0, 0x0, 0x0, 0x0, 0x3, 0x2f, 0x12, 0x2, 0x4, 0x1, 0x0, 0x4, 0x0, 0x4, 0x6>
;   junk: '0x0'
;   expected: '0x4'
;   actual: '0x0'
; ---

define i16 @f(<16 x i32> %a, <16 x i32> %b) {
  %v1 = icmp eq <16 x i32> %b, %a
  %v2 = bitcast <16 x i1> %v1 to i16
  ret i16 %v2
}
