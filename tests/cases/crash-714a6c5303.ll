; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+sse3 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Cannot select X86ISD::ADDSUB (x86_64)'
; verdict: crash
; summary: Cannot select X86ISD::ADDSUB (x86_64)
; note: Alternating fsub and fadd of <2 x half> become an ADDSUB that cannot be selected.
; relevance: ordinary
; check: crash
; cause: Cannot select X86ISD::ADDSUB (x86_64)
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +sse3
; llvm: 22.1.0
; suspects: ['SelectionDAGISel::SelectCodeCommon', 'X86DAGToDAGISel::Select', 'SelectionDAGISel::DoInstructionSelection', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     LLVM ERROR: Cannot select: t40: v8f16 = X86ISD::ADDSUB t2, t2
;       t2: v8f16,ch = CopyFromReg t0, Register:v8f16 %0
;       t2: v8f16,ch = CopyFromReg t0, Register:v8f16 %0
;     In function: iseldiff.0
; ---

define <2 x half> @f(<2 x half> %a) {
  %v1 = fsub <2 x half> %a, %a
  %v2 = fadd <2 x half> %a, %a
  %v3 = shufflevector <2 x half> %v1, <2 x half> %v2, <2 x i32> <i32 0, i32 3>
  ret <2 x half> %v3
}
