; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Cannot select fcanonicalize (x86_64) #1014'
; verdict: crash
; summary: Cannot select fcanonicalize (x86_64)
; note: canonicalize of <8 x half> cannot be selected
; relevance: ordinary
; check: crash
; cause: Cannot select fcanonicalize (x86_64)
; variant: '1014'
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['SelectionDAGISel::CannotYetSelect', 'SelectionDAGISel::SelectCodeCommon', 'X86DAGToDAGISel::Select', 'SelectionDAGISel::DoInstructionSelection', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     LLVM ERROR: Cannot select: t3: v8f16 = fcanonicalize t2
;       t2: v8f16,ch = CopyFromReg t0, Register:v8f16 %0
;     In function: iseldiff.0
; ---

declare <8 x half> @llvm.canonicalize.v8f16(<8 x half>)

define <8 x half> @f(<8 x half> %a) {
  %v1 = call <8 x half> @llvm.canonicalize.v8f16(<8 x half> %a)
  ret <8 x half> %v1
}
