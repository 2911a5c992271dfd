; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [lshr:vector shl:vector shufflevector:vector store:vector]'
; verdict: miscompile
; summary: expected 0x02, got 0x03 in the byte at %a+0, the first of 2 wrong bytes
; note: Half of an lshr is merged with half of an lshr exact, and keeps its flag.
; relevance: unusual
; because: [llc does not pick SelectionDAG for aarch64 at -O0, it needs undef or poison]
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['lshr:vector', 'shl:vector', 'shufflevector:vector', 'store:vector']
; targets: [aarch64, x86_64]
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 0
; llvm: 22.1.0
; suspects: ['DAGCombiner::visitSHL', 'TargetLowering::SimplifyDemandedBits', 'AArch64TargetLowering::shouldFoldConstantShiftPairToMask', 'InstrEmitter::EmitMachineNode', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0x2c5c8e913000'
;     '%b': <0x3, 0x0, 0x4, 0x2>
;   junk: '0x0'
;   expected: void; [0x2c5c8e913000] = 02; [0x2c5c8e913020] = 02
;   actual: void; [0x2c5c8e913000] = 03; [0x2c5c8e913020] = 03
; ---

define void @f(ptr %a, <4 x i64> %b) {
  %v1 = shufflevector <4 x i64> %b, <4 x i64> %b, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %v2 = lshr exact <8 x i64> %v1, <i64 1, i64 1, i64 1, i64 1, i64 1, i64 0, i64 1, i64 1>
  %v3 = lshr <8 x i64> %v1, <i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1>
  %v4 = shl <8 x i64> %v3, <i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 4294967297>
  store <8 x i64> %v2, ptr %a, align 16
  store <8 x i64> %v4, ptr %a, align 16
  ret void
}
