; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+avx2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `isVector() && "Invalid vector type!"'' failed in combineToConsecutiveLoads'
; verdict: crash
; summary: Assertion `isVector() && "Invalid vector type!"' failed in combineToConsecutiveLoads
; note: Shuffles of <32 x i8> cast from i256 assert
; relevance: unusual
; because: [it needs i256]
; check: crash
; cause: Assertion `isVector() && "Invalid vector type!"' failed in combineToConsecutiveLoads
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +avx2
; llvm: 22.1.0
; suspects: [combineToConsecutiveLoads, combineShuffle, 'DAGCombiner::combine', pass 'SelectionDAGISel']
; evidence:
;   message: 'ValueTypes.h:337: unsigned int llvm::EVT::getVectorNumElements() const: Assertion `isVector() && "Invalid vector type!"'' failed.'
; ---

define <32 x i8> @f(i256 %a, i256 %b) {
  %v1 = bitcast i256 %a to <32 x i8>
  %v2 = shufflevector <32 x i8> %v1, <32 x i8> %v1, <16 x i32> <i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 29, i32 0>
  %v3 = bitcast i256 %b to <32 x i8>
  %v4 = shufflevector <32 x i8> %v3, <32 x i8> %v3, <16 x i32> <i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 31, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0>
  %v5 = shufflevector <16 x i8> zeroinitializer, <16 x i8> %v4, <16 x i32> <i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 19, i32 0, i32 0, i32 0, i32 0>
  %v6 = add <16 x i8> %v4, %v5
  %v7 = shufflevector <16 x i8> %v2, <16 x i8> %v6, <32 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 16, i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23, i32 24, i32 25, i32 26, i32 27, i32 28, i32 29, i32 30, i32 31>
  %v8 = shufflevector <32 x i8> %v7, <32 x i8> zeroinitializer, <32 x i32> <i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 14, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 14, i32 0, i32 0, i32 0, i32 14, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 22, i32 23>
  ret <32 x i8> %v8
}
