; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [add:vector icmp:vector select:vector]'
; verdict: miscompile
; summary: expected 0x0, got 0x8 in lane 0
; note: 'A vector x > C - 1 ? x - C : 0 becomes usub.sat, also in a lane where C is 0.'
; relevance: ordinary
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['add:vector', 'icmp:vector', 'select:vector']
; targets: [aarch64, x86_64]
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGCombiner::visitVSELECT', 'DAGCombiner::visitSUBSAT', 'X86TargetLowering::isCommutativeBinOp', FoldValue, pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': <0x8, 0x0>
;   junk: '0x0'
;   expected: <0x0, 0x0>
;   actual: <0x8, 0x0>
; ---

define <2 x i32> @f(<2 x i32> %a) {
  %v1 = icmp ugt <2 x i32> %a, <i32 -1, i32 -3>
  %v2 = add <2 x i32> %a, <i32 0, i32 2>
  %v3 = select <2 x i1> %v1, <2 x i32> %v2, <2 x i32> zeroinitializer
  ret <2 x i32> %v3
}
