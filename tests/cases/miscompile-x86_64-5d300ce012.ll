; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+sse4a -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [+sse4a:cpu shufflevector:vector]'
; verdict: miscompile
; summary: expected <0x10, 0x0, 0x0, poison, 0x1, 0x0, 0x0, 0x0>, got <0x2, 0x0, 0x0, 0x0, 0x0, 0x0, 0x0, 0x0>
; note: With SSE4A, two shuffles of <8 x i16> that should pick lanes 4 and 5 of the argument return other values.
; relevance: unusual
; because: [it needs undef or poison]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['+sse4a:cpu', 'shufflevector:vector']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +sse4a
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': <0x2, 0x0, 0x0, 0x0, 0x10, 0x1, 0xe, 0x1>
;   junk: '0x0'
;   expected: <0x10, 0x0, 0x0, poison, 0x1, 0x0, 0x0, 0x0>
;   actual: <0x2, 0x0, 0x0, 0x0, 0x0, 0x0, 0x0, 0x0>
; ---

define <8 x i16> @f(<8 x i16> %a) {
  %v1 = shufflevector <8 x i16> %a, <8 x i16> %a, <8 x i32> <i32 4, i32 5, i32 0, i32 0, i32 4, i32 5, i32 0, i32 0>
  %v2 = shufflevector <8 x i16> %v1, <8 x i16> zeroinitializer, <8 x i32> <i32 0, i32 8, i32 8, i32 poison, i32 1, i32 8, i32 8, i32 8>
  ret <8 x i16> %v2
}
