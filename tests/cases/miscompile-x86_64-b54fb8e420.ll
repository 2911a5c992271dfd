; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [load:float-vector lrint:float-vector]'
; verdict: miscompile
; summary: expected <0x0, 0x40a6aa, 0x0, 0x0>, got SIGSEGV
; note: lrint of <4 x float> folds an unaligned load, and segfaults.
; relevance: ordinary
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['load:float-vector', 'lrint:float-vector']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': '0x2c5c8e913848'
;   memory:
;     '0x2c5c8e913848': 77 db 4d 96 53 4d 81 4a 5f 14 47 02 2c ea 71 23
;   junk: '0x0'
;   expected: <0x0, 0x40a6aa, 0x0, 0x0>
;   actual: SIGSEGV
; ---

declare <4 x i32> @llvm.lrint.v4i32.v4f32(<4 x float>)

define <4 x i32> @f(ptr %a) {
  %v1 = load <4 x float>, ptr %a, align 1
  %v2 = call <4 x i32> @llvm.lrint.v4i32.v4f32(<4 x float> %v1)
  ret <4 x i32> %v2
}
