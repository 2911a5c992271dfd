; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [experimental.constrained.lround:half]'
; verdict: miscompile
; summary: expected 0x0, got 0xffffffff, with junk in bits that the ABI leaves undefined
; note: Constrained lround of half takes the result of lroundf from xmm0.
; relevance: ordinary
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['experimental.constrained.lround:half']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['SelectionDAGBuilder::visitConstrainedFPIntrinsic', 'SelectionDAGLegalize::PromoteNode', 'SelectionDAGISel::SelectAllBasicBlocks', 'SelectionDAGBuilder::visitIntrinsicCall', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0x0'
;   junk: '0xffffffffffffffff'
;   expected: '0x0'
;   actual: '0xffffffff'
; ---

declare i32 @llvm.experimental.constrained.lround.i32.f16(half, metadata)

define i32 @f(half %a) strictfp {
  %v1 = call i32 @llvm.experimental.constrained.lround.i32.f16(half %a, metadata !"fpexcept.strict") strictfp
  ret i32 %v1
}
