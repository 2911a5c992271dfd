; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 global: volatile load doubled [add:int load:int]'
; verdict: miscompile
; summary: the IR has 1 of the kind 'volatile 32-bit load', and the selected MIR has 2
; note: A volatile load that is folded into an add is made twice.
; relevance: experimental
; because: [llc does not pick GlobalISel for x86_64]
; check: accesses
; where: x86_64 global
; cause: volatile load doubled
; shape: ['add:int', 'load:int']
; configuration:
;   target: x86_64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; suspects: ['X86InstructionSelector::select', 'TwoAddressInstructionImpl::scanUses', 'X86AsmPrinter::emitInstruction', 'TwoAddressInstructionImpl::tryInstructionTransform', pass 'instruction selection']
; evidence:
;   accesses:
;   - 'MOV32rm :: (volatile load (s32) from %ir.a)'
;   - 'ADD32rm :: (volatile load (s32) from %ir.a)'
; ---

define i32 @f(ptr %a, i32 %b) {
  %v1 = load volatile i32, ptr %a, align 4
  %v2 = add i32 %v1, %b
  ret i32 %v2
}
