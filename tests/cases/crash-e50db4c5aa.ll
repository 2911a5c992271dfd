; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -verify-machineinstrs -o - %s
; ---
; format: 1
; signature: 'crash: Bad machine code: Non-terminator instruction after the first terminator AND32ri (x86_64)'
; verdict: crash
; summary: 'Bad machine code: Non-terminator instruction after the first terminator AND32ri (x86_64)'
; note: Code after eh.sjlj.longjmp fails the machine verifier
; relevance: ordinary
; because: [it also shows under x86_64 fast -O0]
; check: verifier
; cause: 'Bad machine code: Non-terminator instruction after the first terminator AND32ri (x86_64)'
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: [expandReductions, 'CodeGenPrepare::optimizeCallInst', 'MachineVerifierLegacyPass::runOnMachineFunction', 'MachineFunctionPass::runOnFunction', pass 'MachineVerifier']
; evidence:
;   message: "# After Instruction Selection\n*** Bad machine code: Non-terminator instruction after the first terminator ***\n- function:    iseldiff.0\n- basic block: %bb.0  (0x55b61cf1ba28)\n- instruction: %2:gr32 = AND32ri %0:gr32(tied-def 0), 1, implicit-def dead $eflags\nFirst terminator was:\tJMP64r %3:gr64\n*** Bad machine code: Non-terminator instruction after the first terminator ***\n- function:    iseldiff.0\n- basic block: %bb.0  (0x55b61cf1ba28)\n- instruction: $eax = COPY %2:gr32\nFirst terminator was:\tJMP64r %3:gr64\nLLVM ERROR: Found 2 machine code errors."
; ---

declare void @llvm.eh.sjlj.longjmp(ptr)

define i32 @f(i32 %a, ptr %b) {
  call void @llvm.eh.sjlj.longjmp(ptr %b)
  %v1 = and i32 %a, 1
  ret i32 %v1
}
