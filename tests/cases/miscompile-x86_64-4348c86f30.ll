; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [fdiv:float shl:int trunc:int uitofp:float]'
; verdict: miscompile
; summary: expected 0x7f800000 (inf), got 0x2f000000 (1.16415322e-10)
; note: Division by a truncated 1 << x takes it for a power of two, also where it is zero.
; relevance: ordinary
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['fdiv:float', 'shl:int', 'trunc:int', 'uitofp:float']
; targets: [aarch64, x86_64]
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: [takeInexpensiveLog2, 'DAGCombiner::visitBITCAST', 'DAGCombiner::combineFMulOrFDivWithIntPow2', combineBitcast, pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0x20'
;   junk: '0x0'
;   expected: '0x7f800000'
;   actual: '0x2f000000'
; ---

define float @f(i64 %a) {
  %v1 = shl i64 1, %a
  %v2 = trunc i64 %v1 to i32
  %v3 = uitofp i32 %v2 to float
  %v4 = fdiv float 0x3FE0000000000000, %v3
  ret float %v4
}
