; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `canReplaceReg(OldReg, Replacement, MRI) && "Cannot replace register?"'' failed in CombinerHelper'
; verdict: crash
; summary: Assertion `canReplaceReg(OldReg, Replacement, MRI) && "Cannot replace register?"' failed in CombinerHelper
; note: Casting a phi of <6 x i32> to i192 fails an assertion in the combiner that one register can replace another.
; upstream: https://github.com/llvm/llvm-project/pull/177397
; relevance: unusual
; because: [llc does not pick GlobalISel for aarch64 at -O2, 'it needs i192, <6 x i32>']
; check: crash
; cause: Assertion `canReplaceReg(OldReg, Replacement, MRI) && "Cannot replace register?"' failed in CombinerHelper
; configuration:
;   target: aarch64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; evidence:
;   message: 'CombinerHelper.cpp:2971: void llvm::CombinerHelper::replaceSingleDefInstWithReg(llvm::MachineInstr&, llvm::Register) const: Assertion `canReplaceReg(OldReg, Replacement, MRI) && "Cannot replace register?"'' failed.'
; ---

define i192 @f(<6 x i32> %a, i1 %b) {
entry:
  br i1 %b, label %block1, label %block2
block1:
  br label %block3
block2:
  br label %block3
block3:
  %v1 = phi <6 x i32> [ %a, %block1 ], [ zeroinitializer, %block2 ]
  %v2 = bitcast <6 x i32> %v1 to i192
  ret i192 %v2
}
