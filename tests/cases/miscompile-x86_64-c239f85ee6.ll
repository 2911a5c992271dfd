; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [fma:bfloat]'
; verdict: miscompile
; summary: expected 0x44d1 (1672), got 0x44d0 (1664)
; note: fma of bfloat goes through fmaf, and rounds twice.
; relevance: ordinary
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['fma:bfloat']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['TargetLowering::getNegatedExpression', 'DAGTypeLegalizer::SoftPromoteHalfRes_FMAD', peekThroughBitcasts, 'DAGTypeLegalizer::BitConvertToInteger', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0x440b'
;   junk: '0x0'
;   expected: '0x44d1'
;   actual: '0x44d0'
; ---

declare bfloat @llvm.fma.bf16(bfloat, bfloat, bfloat)

define bfloat @f(bfloat %a) {
  %v1 = call bfloat @llvm.fma.bf16(bfloat %a, bfloat 0xR4040, bfloat 0xR0001)
  ret bfloat %v1
}
