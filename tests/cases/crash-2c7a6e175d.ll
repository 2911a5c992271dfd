; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+avx10.2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Cannot select X86ISD::FMAX (x86_64)'
; verdict: crash
; summary: Cannot select X86ISD::FMAX (x86_64)
; note: maxnum of <2 x bfloat> cannot be selected.
; relevance: ordinary
; because: [it also shows under x86_64 fast -O0 +avx10.2]
; check: crash
; cause: Cannot select X86ISD::FMAX (x86_64)
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +avx10.2
; llvm: 22.1.0
; suspects: ['SelectionDAGISel::SelectCodeCommon', 'X86DAGToDAGISel::Select', 'SelectionDAGISel::DoInstructionSelection', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     LLVM ERROR: Cannot select: t25: v8bf16 = X86ISD::FMAX t22, t22
;       t22: v8bf16 = bitcast t2
;         t2: v8f16,ch = CopyFromReg t0, Register:v8f16 %0
;       t22: v8bf16 = bitcast t2
;         t2: v8f16,ch = CopyFromReg t0, Register:v8f16 %0
;     In function: iseldiff.0
; ---

declare <2 x bfloat> @llvm.maxnum.v2bf16(<2 x bfloat>, <2 x bfloat>)

define <2 x bfloat> @f(<2 x bfloat> %a) {
  %v1 = call <2 x bfloat> @llvm.maxnum.v2bf16(<2 x bfloat> %a, <2 x bfloat> %a)
  ret <2 x bfloat> %v1
}
