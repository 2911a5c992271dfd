; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'wrong-comment x86_64 dag: palignr: wrong lane, which is zero'
; verdict: wrong-comment
; summary: '`vpalignr $17, %xmm3, %xmm3, %xmm3`: lane 15 is zero, but the comment is `xmm3 = xmm3[1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,0]`'
; note: The assembly comment on a vpalignr by 17 says that the last byte comes from the source, but the instruction zeroes it.
; relevance: ordinary
; check: shuffles
; where: x86_64 dag
; cause: 'palignr: wrong lane, which is zero'
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   instruction: vpalignr $17, %xmm3, %xmm3, %xmm3
;   comment: xmm3 = xmm3[1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,0]
;   predicted: xmm3 = xmm3[1,2,3,4,5,6,7,8,9,10,11,12,13,14,15],zero
;   contradiction: lane 15 is zero
;   before:
;     xmm3: 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10
;   after:
;     xmm3: 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10 00
; ---

define void @f() {
  call void asm sideeffect "vpalignr $$17, %xmm3, %xmm3, %xmm3", "~{xmm3}"()
  ret void
}
