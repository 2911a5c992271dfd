; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [bitcast:mask sadd.with.overflow:vector]'
; verdict: miscompile
; summary: expected 0x0, got 0x2
; note: The flags of an <8 x i8> sadd.with.overflow, cast to i8, report an overflow for 1 + 1.
; upstream: https://github.com/llvm/llvm-project/issues/218668
; relevance: ordinary
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['bitcast:mask', 'sadd.with.overflow:vector']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': <0x1, 0x1, 0x1, 0x1, 0x1, 0x1, 0x1, 0x1>
;   junk: '0x0'
;   expected: '0x0'
;   actual: '0x2'
; ---

declare { <8 x i8>, <8 x i1> } @llvm.sadd.with.overflow.v8i8(<8 x i8>, <8 x i8>)

define i8 @f(<8 x i8> %a) {
  %v1 = call { <8 x i8>, <8 x i1> } @llvm.sadd.with.overflow.v8i8(<8 x i8> %a, <8 x i8> %a)
  %v2 = extractvalue { <8 x i8>, <8 x i1> } %v1, 1
  %v3 = bitcast <8 x i1> %v2 to i8
  ret i8 %v3
}
