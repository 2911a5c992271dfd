; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `PhysReg.isValid() && "Invalid SubReg for physical register"'' failed in VirtRegRewriter'
; verdict: crash
; summary: Assertion `PhysReg.isValid() && "Invalid SubReg for physical register"' failed in VirtRegRewriter
; note: store of a frozen value as i8 asserts in register allocation
; upstream: https://github.com/llvm/llvm-project/pull/213935
; relevance: unusual
; because: [llc does not pick GlobalISel for aarch64 at -O2]
; check: crash
; cause: Assertion `PhysReg.isValid() && "Invalid SubReg for physical register"' failed in VirtRegRewriter
; configuration:
;   target: aarch64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; evidence:
;   message: 'VirtRegMap.cpp:733: void {anonymous}::VirtRegRewriter::rewrite(): Assertion `PhysReg.isValid() && "Invalid SubReg for physical register"'' failed.'
;   also:
;     crash: 'Bad machine code: Invalid subregister index for virtual register COPY (aarch64)'
; ---

define void @f(i8 %a, i1 %b, ptr %c) {
entry:
  br label %block1
block1:
  %v1 = phi i8 [ 0, %entry ], [ %a, %block1 ]
  br i1 %b, label %block1, label %block2
block2:
  %v2 = freeze i8 %v1
  store i8 %v2, ptr %c, align 1
  ret void
}
