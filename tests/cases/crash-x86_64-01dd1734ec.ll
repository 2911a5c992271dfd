; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+avx -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash x86_64 dag: hang [+avx:cpu load:vector shufflevector:vector]'
; verdict: crash
; summary: hang
; note: A shuffle of a volatile or !nontemporal 256-bit load can hang the compiler
; relevance: ordinary
; check: crash
; where: x86_64 dag
; cause: hang
; shape: ['+avx:cpu', 'load:vector', 'shufflevector:vector']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +avx
; llvm: 22.1.0
; suspects: [peekThroughOneUseBitcasts, getBROADCAST_LOAD, combineConcatVectorOps, combineTargetShuffle, pass 'instruction selection']
; evidence:
;   message: LLVM did not finish within its limit of CPU time
; ---

define <8 x i32> @f(ptr %a) {
  %v1 = load volatile <8 x i32>, ptr %a, align 32
  %v2 = shufflevector <8 x i32> %v1, <8 x i32> %v1, <8 x i32> <i32 1, i32 3, i32 5, i32 7, i32 9, i32 11, i32 13, i32 15>
  ret <8 x i32> %v2
}
