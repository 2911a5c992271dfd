; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash: Unknown RegBank! UNREACHABLE in X86InstructionSelector::getRegClass'
; verdict: crash
; summary: Unknown RegBank! UNREACHABLE in X86InstructionSelector::getRegClass
; note: An x86_fp80 parameter under x86_vectorcallcc has no register bank.
; relevance: experimental
; because: [llc does not pick GlobalISel for x86_64]
; check: crash
; cause: Unknown RegBank! UNREACHABLE in X86InstructionSelector::getRegClass
; configuration:
;   target: x86_64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; suspects: ['X86InstructionSelector::getRegClass', 'X86InstructionSelector::selectCopy', 'InstructionSelect::selectMachineFunction', pass 'InstructionSelect']
; evidence:
;   message: |-
;     Unknown RegBank!
;     UNREACHABLE executed at X86InstructionSelector.cpp:211!
;   also:
;     crash: 'Bad machine code: Copy Instruction is illegal with mismatching sizes COPY (x86_64)'
; ---

define x86_vectorcallcc void @f(x86_fp80 %a, ptr %b) {
  store x86_fp80 %a, ptr %b, align 16
  ret void
}
