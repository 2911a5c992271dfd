; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [ctpop:vector sub:vector]'
; verdict: miscompile
; summary: expected <poison, poison, poison, poison, 0x0, poison, poison, poison, poison, poison, poison, poison, 0x1, poison, poison, poison>, got <0x7, 0x2, 0x6, 0x3, 0x2, 0x4, 0x2, 0x4, 0x6, 0x2, 0x5, 0x4, 0x3, 0x1, 0x4, 0x3>
; note: ctpop of a sub nuw nsw of <16 x i8> is wrong in lanes that are not poison
; relevance: unusual
; because: [it needs undef or poison]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['ctpop:vector', 'sub:vector']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': <0x60, 0x0, 0x29, 0x2, 0x7f, 0xe0, 0x0, 0x93, 0x32, 0x1, 0x8, 0x40, 0xff, 0x80, 0x0, 0x2>
;   junk: '0x0'
;   expected: <poison, poison, poison, poison, 0x0, poison, poison, poison, poison, poison, poison, poison, 0x1, poison, poison, poison>
;   actual: <0x7, 0x2, 0x6, 0x3, 0x2, 0x4, 0x2, 0x4, 0x6, 0x2, 0x5, 0x4, 0x3, 0x1, 0x4, 0x3>
; ---

declare <16 x i8> @llvm.ctpop.v16i8(<16 x i8>)

define <16 x i8> @f(<16 x i8> %a) {
  %v1 = sub nuw nsw <16 x i8> %a, <i8 127, i8 127, i8 127, i8 127, i8 127, i8 127, i8 127, i8 127, i8 127, i8 127, i8 127, i8 127, i8 127, i8 127, i8 127, i8 127>
  %v2 = call <16 x i8> @llvm.ctpop.v16i8(<16 x i8> %v1)
  ret <16 x i8> %v2
}
