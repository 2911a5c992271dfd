; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O1 -relocation-model=pic -global-isel=0 -fast-isel=0 -verify-machineinstrs -o - %s
; ---
; format: 1
; signature: 'crash: Bad machine code: Using an undefined physical register CMP32ri (x86_64)'
; verdict: crash
; summary: 'Bad machine code: Using an undefined physical register CMP32ri (x86_64)'
; note: A value that lives across an x86_regcallcc call with many arguments fails the machine verifier
; relevance: ordinary
; check: verifier
; cause: 'Bad machine code: Using an undefined physical register CMP32ri (x86_64)'
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 1
; llvm: 22.1.0
; suspects: ['SelectionDAGISel::SelectCodeCommon', CC_X86_SysV64_RegCall, 'MachineVerifierLegacyPass::runOnMachineFunction', 'MachineFunctionPass::runOnFunction', pass 'MachineVerifier']
; evidence:
;   message: "# After Virtual Register Rewriter\n********** INTERVALS **********\nCH [144r,336r:0) 0@144r\nDH [0B,16r:0)[160r,336r:1) 0@0B-phi 1@160r\nDL [0B,16r:0)[160r,336r:1) 0@0B-phi 1@160r\nHDX [0B,16r:0)[160r,336r:1) 0@0B-phi 1@160r\nRegMasks: 336r\n********** MACHINEINSTRS **********\n*** Bad machine code: Using an undefined physical register ***\n- function:    iseldiff.0\n- basic block: %bb.0 entry (0x55b61cf2cf58) [0B;416B)\n- instruction: 368B\tCMP32ri renamable $r13d, 1, implicit-def $eflags\n- operand 0:   renamable $r13d\nLLVM ERROR: Found 1 machine code errors."
; ---

declare x86_regcallcc void @callee1(ptr, i32, ptr byval([3 x i64]), i32, { i32, i32, i32, i32, i32, i32, i32, i32, i32 })

define i32 @f(i32 %a, i32 %b, ptr %c) {
entry:
  %v1 = insertvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32 } poison, i32 %b, 5
  %v2 = insertvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32 } %v1, i32 %b, 8
  %v3 = icmp eq i32 %b, 1
  call x86_regcallcc void @callee1(ptr %c, i32 %b, ptr byval([3 x i64]) %c, i32 %a, { i32, i32, i32, i32, i32, i32, i32, i32, i32 } %v2)
  br i1 %v3, label %block1, label %block2
block1:
  ret i32 %b
block2:
  ret i32 %a
}
