; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+avx10.2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash x86_64 dag: Assertion `(TLI.getTypeAction(*DAG.getContext(), Op.getValueType()) == TargetLowering::TypeLegal || Op.getOpcode() == ISD::TargetConstant || Op.getOpcode() == ISD::Register) && "Unexpected illegal type!"'' failed in SelectionDAGLegalize::LegalizeOp [+avx10.2:cpu fneg:bfloat freeze:bfloat llvm.x86.avx10.mask.rndscale.bf16.256:bfloat shufflevector:bfloat]'
; verdict: crash
; summary: Assertion `(TLI.getTypeAction(*DAG.getContext(), Op.getValueType()) == TargetLowering::TypeLegal || Op.getOpcode() == ISD::TargetConstant || Op.getOpcode() == ISD::Register) && "Unexpected illegal type!"' failed in SelectionDAGLegalize::LegalizeOp
; note: AVX10's rndscale of a constant <16 x bfloat> asserts on an illegal type.
; relevance: ordinary
; because: [it also shows under x86_64 fast -O0 +avx10.2]
; check: crash
; where: x86_64 dag
; cause: Assertion `(TLI.getTypeAction(*DAG.getContext(), Op.getValueType()) == TargetLowering::TypeLegal || Op.getOpcode() == ISD::TargetConstant || Op.getOpcode() == ISD::Register) && "Unexpected illegal type!"' failed in SelectionDAGLegalize::LegalizeOp
; shape: ['+avx10.2:cpu', 'fneg:bfloat', 'freeze:bfloat', 'llvm.x86.avx10.mask.rndscale.bf16.256:bfloat', 'shufflevector:bfloat']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +avx10.2
; llvm: 22.1.0
; suspects: ['SelectionDAGLegalize::LegalizeOp', 'TargetLowering::SimplifyDemandedVectorElts', 'DAGCombiner::visitVECTOR_SHUFFLE', 'SelectionDAG::Legalize', 'SelectionDAGISel::CodeGenAndEmitDAG', pass 'SelectionDAGISel']
; evidence:
;   message: 'LegalizeDAG.cpp:986: void {anonymous}::SelectionDAGLegalize::LegalizeOp(llvm::SDNode*): Assertion `(TLI.getTypeAction(*DAG.getContext(), Op.getValueType()) == TargetLowering::TypeLegal || Op.getOpcode() == ISD::TargetConstant || Op.getOpcode() == ISD::Register) && "Unexpected illegal type!"'' failed.'
; ---

declare <16 x bfloat> @llvm.x86.avx10.mask.rndscale.bf16.256(<16 x bfloat>, i32, <16 x bfloat>, i16)

define <16 x bfloat> @f(i16 %a) {
  %v1 = call <16 x bfloat> @llvm.x86.avx10.mask.rndscale.bf16.256(<16 x bfloat> <bfloat 0xR1A10, bfloat 0xR1A10, bfloat 0xR1A10, bfloat 0xR1A10, bfloat 0xR1A10, bfloat 0xR1A10, bfloat 0xR1A10, bfloat 0xR1A10, bfloat 0xR1A10, bfloat 0xR1A10, bfloat 0xR1A10, bfloat 0xR1A10, bfloat 0xR1A10, bfloat 0xR1A10, bfloat 0xR1A10, bfloat 0xR1A10>, i32 8, <16 x bfloat> <bfloat 0xR3F80, bfloat 0xR3F80, bfloat 0xR3F80, bfloat 0xR7F7F, bfloat 0xR7F7F, bfloat 0xR3F80, bfloat 0xR3F80, bfloat 0xR7F7F, bfloat 0xRC2FE, bfloat 0xR3F80, bfloat 0xR7F7F, bfloat 0xRC2FE, bfloat 0xR3F80, bfloat 0xRC2FE, bfloat 0xR7F7F, bfloat 0xR3F80>, i16 %a)
  %v2 = shufflevector <16 x bfloat> %v1, <16 x bfloat> zeroinitializer, <32 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 16, i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23, i32 24, i32 25, i32 26, i32 27, i32 28, i32 29, i32 30, i32 31>
  %v3 = fneg <32 x bfloat> %v2
  %v4 = freeze <32 x bfloat> %v3
  %v5 = shufflevector <32 x bfloat> %v4, <32 x bfloat> %v4, <16 x i32> <i32 16, i32 16, i32 16, i32 16, i32 16, i32 16, i32 16, i32 16, i32 16, i32 16, i32 16, i32 16, i32 16, i32 16, i32 16, i32 16>
  ret <16 x bfloat> %v5
}
