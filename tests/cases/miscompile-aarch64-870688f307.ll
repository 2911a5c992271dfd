; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -mattr=+sve -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [+sve:cpu load:vector vector.extract:vector]'
; verdict: miscompile
; summary: expected a return, got SIGSEGV
; note: A vector.extract past the end of a loaded scalable vector, which is only poison, reads past the load and segfaults.
; relevance: unusual
; because: [it needs undef or poison]
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['+sve:cpu', 'load:vector', 'vector.extract:vector']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
;   features: +sve
; llvm: 22.1.0
; suspects: ['DAGCombiner::visitEXTRACT_SUBVECTOR', 'TargetLoweringBase::isOperationLegalOrCustomOrPromote', 'AArch64TargetLowering::allowsMisalignedMemoryAccesses', 'AArch64TargetLowering::shouldReduceLoadWidth', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0x2c5c8e913ff0'
;   memory:
;     '0x2c5c8e913ff0': 26 00 00 00 00 00 00 00 0d 00 00 00 00 00 00 00
;   junk: '0x0'
;   expected: <poison, poison, poison, poison>
;   actual: SIGSEGV
; ---

declare <4 x i32> @llvm.experimental.vector.extract.v4i32.nxv4i32(<vscale x 4 x i32>, i64)

define <4 x i32> @f(ptr %a) {
  %v1 = load <vscale x 4 x i32>, ptr %a, align 8
  %v2 = call <4 x i32> @llvm.experimental.vector.extract.v4i32.nxv4i32(<vscale x 4 x i32> %v1, i64 4)
  ret <4 x i32> %v2
}
