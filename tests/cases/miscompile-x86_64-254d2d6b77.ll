; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: volatile load dropped [load:int store:int xor:int]'
; verdict: miscompile
; summary: the IR has 1 of the kind 'volatile 32-bit load', and the selected MIR has 0
; note: A volatile load of i32 that is changed and stored back is narrowed to a byte.
; relevance: ordinary
; check: accesses
; where: x86_64 dag
; cause: volatile load dropped
; shape: ['load:int', 'store:int', 'xor:int']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGCombiner::ReduceLoadOpStoreWidth', 'X86TargetLowering::isNarrowingProfitable', 'X86TargetLowering::allowsMemoryAccess', 'MachinePointerInfo::getWithOffset', pass 'instruction selection']
; evidence:
;   accesses:
;   - 'XOR8mi :: (store (s8) into %ir.a, align 4), (volatile load (s8) from %ir.a, align 4)'
; ---

define void @f(ptr %a) {
  %v1 = load volatile i32, ptr %a, align 4
  %v2 = xor i32 %v1, 1
  store i32 %v2, ptr %a, align 4
  ret void
}
