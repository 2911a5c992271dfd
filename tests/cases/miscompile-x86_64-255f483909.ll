; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [fshl:vector scmp:vector]'
; verdict: miscompile
; summary: expected <0x0, 0x0>, got <0x0, 0x1>
; note: An fshl of <2 x i32> by an amount that works out to zero returns its second operand instead of its first.
; relevance: ordinary
; because: [it also shows under x86_64 fast -O0]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['fshl:vector', 'scmp:vector']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': <0x0, 0x1>
;   junk: '0x0'
;   expected: <0x0, 0x0>
;   actual: <0x0, 0x1>
; ---

declare <2 x i32> @llvm.scmp.v2i32.v2i32(<2 x i32>, <2 x i32>)
declare <2 x i32> @llvm.fshl.v2i32(<2 x i32>, <2 x i32>, <2 x i32>)

define <2 x i32> @f(<2 x i32> %a) {
  %v1 = call <2 x i32> @llvm.scmp.v2i32.v2i32(<2 x i32> %a, <2 x i32> %a)
  %v2 = call <2 x i32> @llvm.fshl.v2i32(<2 x i32> %v1, <2 x i32> %a, <2 x i32> %v1)
  ret <2 x i32> %v2
}
