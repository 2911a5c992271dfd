; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Expected scalar _ to expand to libcall! UNREACHABLE in SelectionDAGLegalize::ConvertNodeToLibcall'
; verdict: crash
; summary: Expected scalar _ to expand to libcall! UNREACHABLE in SelectionDAGLegalize::ConvertNodeToLibcall
; note: modf of half reaches unreachable code
; relevance: ordinary
; check: crash
; cause: Expected scalar _ to expand to libcall! UNREACHABLE in SelectionDAGLegalize::ConvertNodeToLibcall
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['SelectionDAGLegalize::ConvertNodeToLibcall', 'SelectionDAG::Legalize', 'SelectionDAGISel::CodeGenAndEmitDAG', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     Expected scalar FFREXP/FMODF to expand to libcall!
;     UNREACHABLE executed at LegalizeDAG.cpp:4979!
; ---

declare { half, half } @llvm.modf.f16(half)

define { half, half } @f(half %a) {
  %v1 = call { half, half } @llvm.modf.f16(half %a)
  ret { half, half } %v1
}
