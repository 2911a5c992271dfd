; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mcpu=sapphirerapids -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [fptrunc:bfloat sapphirerapids:cpu]'
; verdict: miscompile
; summary: expected 0x40 (5.87747175e-39), got 0x0 (0) in lane 1
; note: fptrunc to bfloat becomes vcvtneps2bf16, which flushes subnormal numbers.
; relevance: ordinary
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['fptrunc:bfloat', 'sapphirerapids:cpu']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   cpu: sapphirerapids
; llvm: 22.1.0
; suspects: ['DAGCombiner::visitCONCAT_VECTORS', combineConcatVectorOps, LowerAVXCONCAT_VECTORS, 'DAGCombiner::visitINSERT_SUBVECTOR', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': <0xcf000000, 0x400005>
;   junk: '0x0'
;   expected: <0xcf00, 0x40>
;   actual: <0xcf00, 0x0>
; ---

define <2 x bfloat> @f(<2 x float> %a) {
  %v1 = fptrunc <2 x float> %a to <2 x bfloat>
  ret <2 x bfloat> %v1
}
