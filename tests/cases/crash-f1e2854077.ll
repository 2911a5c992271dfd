; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `LC != RTLIB::UNKNOWN_LIBCALL && "Unexpected fpowi."'' failed in SelectionDAGLegalize'
; verdict: crash
; summary: Assertion `LC != RTLIB::UNKNOWN_LIBCALL && "Unexpected fpowi."' failed in SelectionDAGLegalize
; note: constrained.powi of half asserts
; relevance: ordinary
; check: crash
; cause: Assertion `LC != RTLIB::UNKNOWN_LIBCALL && "Unexpected fpowi."' failed in SelectionDAGLegalize
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['SelectionDAGLegalize::ConvertNodeToLibcall', 'SelectionDAG::Legalize', 'SelectionDAGISel::CodeGenAndEmitDAG', pass 'SelectionDAGISel']
; evidence:
;   message: 'LegalizeDAG.cpp:4985: void {anonymous}::SelectionDAGLegalize::ConvertNodeToLibcall(llvm::SDNode*): Assertion `LC != RTLIB::UNKNOWN_LIBCALL && "Unexpected fpowi."'' failed.'
; ---

declare half @llvm.experimental.constrained.powi.f16(half, i32, metadata, metadata)

define half @f(half %a, i32 %b) strictfp {
  %v1 = tail call half @llvm.experimental.constrained.powi.f16(half %a, i32 %b, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret half %v1
}
