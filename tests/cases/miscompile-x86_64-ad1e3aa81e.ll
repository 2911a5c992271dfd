; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [fshl:odd-vector xor:odd-vector]'
; verdict: miscompile
; summary: expected <0x400000, 0x400000, 0x400000>, got <0xffffff, 0xffffff, 0xffffff>
; note: An fshl of <3 x i24> by an amount that works out to zero returns all ones instead of its first operand.
; relevance: unusual
; because: [it needs <3 x i24>]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['fshl:odd-vector', 'xor:odd-vector']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': <0x400000, 0x400000, 0x400000>
;     '%b': <0x400000, 0x400000, 0x400000>
;   junk: '0x0'
;   expected: <0x400000, 0x400000, 0x400000>
;   actual: <0xffffff, 0xffffff, 0xffffff>
; ---

declare <3 x i24> @llvm.fshl.v3i24(<3 x i24>, <3 x i24>, <3 x i24>)

define <3 x i24> @f(<3 x i24> %a, <3 x i24> %b) {
  %v1 = xor <3 x i24> %a, %a
  %v2 = call <3 x i24> @llvm.fshl.v3i24(<3 x i24> %b, <3 x i24> %a, <3 x i24> %v1)
  ret <3 x i24> %v2
}
