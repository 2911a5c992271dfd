; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [experimental.constrained.uitofp:float-vector]'
; verdict: miscompile
; summary: expected 0x57b1001f (3.89228156e+14), got 0x57b1001e (3.89228123e+14) in lane 0
; note: Constrained uitofp of <2 x i64> to float rounds twice.
; relevance: ordinary
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['experimental.constrained.uitofp:float-vector']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['VectorLegalizer::ExpandUINT_TO_FLOAT', 'TargetLowering::expandUINT_TO_FP', 'TargetLoweringBase::isOperationLegalOrCustom', 'TargetLowering::SimplifyDemandedVectorElts', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': <0x162003d000001, 0x736c08000000000>
;   junk: '0x0'
;   expected: <0x57b1001f, 0x5ce6d810>
;   actual: <0x57b1001e, 0x5ce6d810>
; ---

declare <2 x float> @llvm.experimental.constrained.uitofp.v2f32.v2i64(<2 x i64>, metadata, metadata)

define <2 x float> @f(<2 x i64> %a) strictfp {
  %v1 = call <2 x float> @llvm.experimental.constrained.uitofp.v2f32.v2i64(<2 x i64> %a, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  ret <2 x float> %v1
}
