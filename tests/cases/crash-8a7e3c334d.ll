; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Can''t create an unknown libcall! UNREACHABLE in SelectionDAGLegalize::ExpandFPLibCall'
; verdict: crash
; summary: Can't create an unknown libcall! UNREACHABLE in SelectionDAGLegalize::ExpandFPLibCall
; note: constrained.frem of half has no library call.
; relevance: ordinary
; check: crash
; cause: Can't create an unknown libcall! UNREACHABLE in SelectionDAGLegalize::ExpandFPLibCall
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['SelectionDAGLegalize::ExpandFPLibCall', 'SelectionDAGLegalize::ConvertNodeToLibcall', 'SelectionDAG::Legalize', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     Can't create an unknown libcall!
;     UNREACHABLE executed at LegalizeDAG.cpp:2205!
; ---

declare half @llvm.experimental.constrained.frem.f16(half, half, metadata, metadata)

define half @f(half %a) strictfp {
  %v1 = tail call half @llvm.experimental.constrained.frem.f16(half %a, half %a, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  ret half %v1
}
