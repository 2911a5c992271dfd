; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mcpu=diamondrapids -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Cannot select fp_to_sint_sat (x86_64)'
; verdict: crash
; summary: Cannot select fp_to_sint_sat (x86_64)
; note: fptosi.sat of half cannot be selected.
; relevance: ordinary
; check: crash
; cause: Cannot select fp_to_sint_sat (x86_64)
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   cpu: diamondrapids
; llvm: 22.1.0
; suspects: ['SelectionDAGISel::SelectCodeCommon', 'X86DAGToDAGISel::Select', 'SelectionDAGISel::DoInstructionSelection', pass 'SelectionDAGISel']
; evidence:
;   message: |-
;     LLVM ERROR: Cannot select: t4: i32 = fp_to_sint_sat t2, ValueType:ch:i32
;       t2: f16,ch = CopyFromReg t0, Register:f16 %0
;     In function: iseldiff.0
; ---

declare i32 @llvm.fptosi.sat.i32.f16(half)

define i32 @f(half %a) {
  %v1 = call i32 @llvm.fptosi.sat.i32.f16(half %a)
  ret i32 %v1
}
