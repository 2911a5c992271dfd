; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -mattr=+sve2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [+sve2:cpu cttz.elts:mask]'
; verdict: miscompile
; summary: expected 0x2, got 0x4
; note: cttz.elts of a zero <2 x i1> gives the number of lanes in the SVE register.
; relevance: ordinary
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['+sve2:cpu', 'cttz.elts:mask']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
;   features: +sve2
; llvm: 22.1.0
; suspects: [getCopyFromParts, 'SelectionDAGISel::LowerArguments', 'SelectionDAGBuilder::visitTargetIntrinsic', 'SelectionDAGBuilder::visitIntrinsicCall', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': <0x0, 0x0>
;   junk: '0x0'
;   expected: '0x2'
;   actual: '0x4'
; ---

declare i32 @llvm.experimental.cttz.elts.i32.v2i1(<2 x i1>, i1)

define i32 @f(<2 x i1> %a) {
  %v1 = call i32 @llvm.experimental.cttz.elts.i32.v2i1(<2 x i1> %a, i1 false)
  ret i32 %v1
}
