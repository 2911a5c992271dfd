; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [ashr:vector mul:vector sext:vector smin:vector]'
; verdict: miscompile
; summary: expected 0x7fff, got 0x0 in lane 0
; note: A saturating doubling product of <2 x i16> becomes an sqdmulh of 32-bit lanes.
; relevance: unusual
; because: [it is gone after default<O2>]
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['ashr:vector', 'mul:vector', 'sext:vector', 'smin:vector']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: [trySQDMULHCombine, 'DAGCombiner::visitSIGN_EXTEND', 'SelectionDAGISel::SelectCodeCommon', 'InstrEmitter::EmitMachineNode', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': <0x8000, 0x0>
;   junk: '0x0'
;   expected: <0x7fff, 0x0>
;   actual: <0x0, 0x0>
; ---

declare <2 x i64> @llvm.smin.v2i64(<2 x i64>, <2 x i64>)

define <2 x i64> @f(<2 x i16> %a) {
  %v1 = sext <2 x i16> %a to <2 x i64>
  %v2 = mul <2 x i64> %v1, %v1
  %v3 = ashr <2 x i64> %v2, <i64 15, i64 15>
  %v4 = call <2 x i64> @llvm.smin.v2i64(<2 x i64> %v3, <2 x i64> <i64 32767, i64 32767>)
  ret <2 x i64> %v4
}
