; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+avx512dq -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [+avx512dq:cpu icmp:vector shufflevector:vector zext:vector]'
; verdict: miscompile
; summary: expected 0x0, got 0x1 in lane 1, the first of 7 wrong lanes, with junk in bits that the ABI leaves undefined
; note: A shuffle of <8 x i1> with zeros is a kshiftrw, which shifts in junk.
; relevance: ordinary
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['+avx512dq:cpu', 'icmp:vector', 'shufflevector:vector', 'zext:vector']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +avx512dq
; llvm: 22.1.0
; suspects: [combineSetCC, combineTruncate, truncateAVX512SetCCNoBWI, combineCONCAT_VECTORS, pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': <0x0, 0x0, 0x2, 0x0, 0x1, 0x2, 0x6, 0x0>
;   junk: '0xffffffffffffffff'
;   expected: <0x0, 0x0, 0x0, 0x0, 0x0, 0x0, 0x0, 0x0>
;   actual: <0x0, 0x1, 0x1, 0x1, 0x1, 0x1, 0x1, 0x1>
; ---

define <8 x i8> @f(<8 x i8> %a) {
  %v1 = icmp eq <8 x i8> %a, <i8 -1, i8 -1, i8 -1, i8 -1, i8 -1, i8 -1, i8 -1, i8 -1>
  %v2 = shufflevector <8 x i1> %v1, <8 x i1> zeroinitializer, <8 x i32> <i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14>
  %v3 = zext <8 x i1> %v2 to <8 x i8>
  ret <8 x i8> %v3
}
