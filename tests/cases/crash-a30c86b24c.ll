; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Cannot select fcanonicalize (aarch64)'
; verdict: crash
; summary: Cannot select fcanonicalize (aarch64)
; note: canonicalize of <1 x double> cannot be selected
; relevance: ordinary
; check: crash
; cause: Cannot select fcanonicalize (aarch64)
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['SelectionDAGISel::SelectCodeCommon', 'SelectionDAGISel::CannotYetSelect', 'SelectionDAGISel::DoInstructionSelection', 'SelectionDAGISel::CodeGenAndEmitDAG', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     LLVM ERROR: Cannot select: t3: v1f64 = fcanonicalize t2
;       t2: v1f64,ch = CopyFromReg t0, Register:v1f64 %0
;     In function: iseldiff.0
; ---

declare <1 x double> @llvm.canonicalize.v1f64(<1 x double>)

define <1 x double> @f(<1 x double> %a) {
  %v1 = call <1 x double> @llvm.canonicalize.v1f64(<1 x double> %a)
  ret <1 x double> %v1
}
