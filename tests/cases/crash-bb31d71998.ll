; RUN: llc -mtriple=x86_64-pc-windows-msvc -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `(!MFI.hasCalls() || (FPDelta % _) == _) && "FPDelta isn''t aligned per the Win64 ABI!"'' failed in X86FrameLowering'
; verdict: crash
; summary: Assertion `(!MFI.hasCalls() || (FPDelta % _) == _) && "FPDelta isn't aligned per the Win64 ABI!"' failed in X86FrameLowering
; note: eh.sjlj.setjmp in a realigned function with a catchpad asserts
; relevance: ordinary
; check: crash
; cause: Assertion `(!MFI.hasCalls() || (FPDelta % _) == _) && "FPDelta isn't aligned per the Win64 ABI!"' failed in X86FrameLowering
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   other_triple: x86_64-pc-windows-msvc
; llvm: 22.1.0
; suspects: ['X86FrameLowering::getFrameIndexReference', 'X86FrameLowering::emitPrologue', 'PEIImpl::run', pass 'PEI']
; evidence:
;   message: 'X86FrameLowering.cpp:2718: virtual llvm::StackOffset llvm::X86FrameLowering::getFrameIndexReference(const llvm::MachineFunction&, int, llvm::Register&) const: Assertion `(!MFI.hasCalls() || (FPDelta % 16) == 0) && "FPDelta isn''t aligned per the Win64 ABI!"'' failed.'
; ---

declare i32 @llvm.eh.sjlj.setjmp(ptr)
declare void @outside_3eed78d2(ptr)
declare void @__CxxFrameHandler3()

define void @f(ptr %a) personality ptr @__CxxFrameHandler3 {
entry:
  %v1 = alloca [1 x i8], align 64
  %v2 = call i32 @llvm.eh.sjlj.setjmp(ptr %a)
  invoke void @outside_3eed78d2(ptr %v1) to label %block4 unwind label %block1
block1:
  %v3 = catchswitch within none [label %block2] unwind to caller
block2:
  %v4 = catchpad within %v3 [ptr null, i32 64, ptr null]
  catchret from %v4 to label %block3
block3:
  ret void
block4:
  ret void
}
