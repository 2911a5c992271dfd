; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+avx512cd -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Cannot select bitcast (x86_64)'
; verdict: crash
; summary: Cannot select bitcast (x86_64)
; note: bitcast from <16 x i1> to half cannot be selected
; relevance: ordinary
; because: [it also shows under x86_64 fast -O0 +avx512cd]
; check: crash
; cause: Cannot select bitcast (x86_64)
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +avx512cd
; llvm: 22.1.0
; suspects: ['DAGCombiner::visitBUILD_VECTOR', 'DAGCombiner::reduceBuildVecToShuffle', 'SelectionDAGISel::SelectCodeCommon', 'X86DAGToDAGISel::Select', 'SelectionDAGISel::DoInstructionSelection', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     LLVM ERROR: Cannot select: t3: f16 = bitcast t2
;       t2: v16i1 = BUILD_VECTOR Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>, Constant:i8<0>
;     In function: iseldiff.0
; ---

define half @f() {
  %v1 = bitcast <16 x i1> zeroinitializer to half
  ret half %v1
}
