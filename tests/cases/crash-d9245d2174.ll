; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+avx -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Cannot emit physreg copy instruction in X86InstrInfo::copyPhysReg #34f9'
; verdict: crash
; summary: Cannot emit physreg copy instruction in X86InstrInfo::copyPhysReg
; note: extract.last.active of <8 x i32> needs an impossible register copy.
; relevance: ordinary
; check: crash
; cause: Cannot emit physreg copy instruction in X86InstrInfo::copyPhysReg
; variant: 34f9
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +avx
; llvm: 22.1.0
; suspects: [getCopyFromParts, combineTruncate, 'X86InstrInfo::copyPhysReg', 'TargetInstrInfo::lowerCopy', 'ExpandPostRA::run', pass 'ExpandPostRA']
; evidence:
;   message: 'LLVM ERROR: Cannot emit physreg copy instruction'
; ---

declare i32 @llvm.experimental.vector.extract.last.active.v8i32(<8 x i32>, <8 x i1>, i32)

define i32 @f(<8 x i32> %a, <8 x i1> %b, i32 %c) {
  %v1 = call i32 @llvm.experimental.vector.extract.last.active.v8i32(<8 x i32> %a, <8 x i1> %b, i32 %c)
  ret i32 %v1
}
