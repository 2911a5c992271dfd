; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [getelementptr:vector masked.gather:vector sext:vector zext:vector]'
; verdict: miscompile
; summary: expected 0xff, got 0xffffffff in lane 1, the first of 6 wrong lanes, at vscale 4
; note: A masked.gather that is then zero-extended does not extend the lanes that are off.
; relevance: ordinary
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['getelementptr:vector', 'masked.gather:vector', 'sext:vector', 'zext:vector']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGCombiner::visitAND', 'AArch64TargetLowering::isVectorLoadExtDesirable', 'AArch64DAGToDAGISel::CheckNodePredicate', 'DAGCombiner::deleteAndRecombine', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': <0x1, 0x0, 0x0, 0x1, 0x0, 0x0, 0x0, 0x0, 0x0, 0x0, 0x0, 0x0, 0x1, 0x0, 0x0, 0x0>
;     '%b': '0x2c5c8e913000'
;     '%c': <0x2, 0x0, 0x1, 0x7, 0x0, 0x2, 0x0, 0x1, 0x4, 0x4, 0x1, 0x0, 0x3, 0x0, 0x12, 0x1>
;     '%d': <0x0, 0x1, 0x0, 0x0, 0x0, 0x1, 0x0, 0x0, 0x0, 0x0, 0x0, 0x1, 0x0, 0x1, 0x1, 0x1>
;   memory:
;     '0x2c5c8e913002': 2c d8
;     '0x2c5c8e913007': '62'
;   vscale: 4
;   junk: '0x0'
;   expected: <0x2c, 0xff, 0x0, 0x62, 0x0, 0xff, 0x0, 0x0, 0x0, 0x0, 0x0, 0xff, 0xd8, 0xff, 0xff, 0xff>
;   actual: <0x2c, 0xffffffff, 0x0, 0x62, 0x0, 0xffffffff, 0x0, 0x0, 0x0, 0x0, 0x0, 0xffffffff, 0xd8, 0xffffffff, 0xffffffff, 0xffffffff>
; ---

declare <vscale x 4 x i8> @llvm.masked.gather.nxv4i8.nxv4p0(<vscale x 4 x ptr>, i32, <vscale x 4 x i1>, <vscale x 4 x i8>)

define <vscale x 4 x i32> @f(<vscale x 4 x i1> %a, ptr %b, <vscale x 4 x i32> %c, <vscale x 4 x i1> %d) "target-features"="+sve2" {
  %v1 = getelementptr i8, ptr %b, <vscale x 4 x i32> %c
  %v2 = sext <vscale x 4 x i1> %d to <vscale x 4 x i8>
  %v3 = call <vscale x 4 x i8> @llvm.masked.gather.nxv4i8.nxv4p0(<vscale x 4 x ptr> %v1, i32 1, <vscale x 4 x i1> %a, <vscale x 4 x i8> %v2)
  %v4 = zext <vscale x 4 x i8> %v3 to <vscale x 4 x i32>
  ret <vscale x 4 x i32> %v4
}
