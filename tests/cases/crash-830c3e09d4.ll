; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+avx512f -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `BasePtr == FramePtr && "Expected the FP as base register"'' failed in X86RegisterInfo'
; verdict: crash
; summary: Assertion `BasePtr == FramePtr && "Expected the FP as base register"' failed in X86RegisterInfo
; note: A function with vector and stack arguments and a loop asserts on its base pointer.
; relevance: experimental
; because: [llc does not pick FastISel for x86_64 at -O2]
; check: crash
; cause: Assertion `BasePtr == FramePtr && "Expected the FP as base register"' failed in X86RegisterInfo
; configuration:
;   target: x86_64
;   selector: fast
;   opt: 2
;   features: +avx512f
; llvm: 22.1.0
; suspects: ['X86RegisterInfo::eliminateFrameIndex', 'PEIImpl::run', 'PEILegacy::runOnMachineFunction', pass 'PEI']
; evidence:
;   message: 'X86RegisterInfo.cpp:907: virtual bool llvm::X86RegisterInfo::eliminateFrameIndex(llvm::MachineBasicBlock::iterator, int, unsigned int, llvm::RegScavenger*) const: Assertion `BasePtr == FramePtr && "Expected the FP as base register"'' failed.'
; ---

declare void @llvm.experimental.stackmap(i64, i32, ...)
declare i64 @llvm.experimental.vector.extract.last.active.v4i64(<4 x i64>, <4 x i1>, i64)

define i64 @f(i64 %a, i64 %b, i32 %c, i32 %d, i32 %e, i32 %f, i32 %g, i64 %h, i64 %i, ptr %j, i32 %k, i32 %l, <4 x i64> %m, <4 x i1> %n, i1 %o, i64 %p) {
entry:
  br label %block1
block1:
  br i1 %o, label %block1, label %block2
block2:
  %v1 = load i32, ptr %j, align 4
  call void (i64, i32, ...) @llvm.experimental.stackmap(i64 54, i32 16, i32 %g, i64 %i, i64 -4294967296, i64 %b, i64 %h, i32 %v1, i64 %p, i64 %a, i32 %k, i64 -68719476736, i64 %h, i32 %l)
  %v2 = add i32 %f, %e
  %v3 = icmp eq i32 %d, %c
  br i1 %v3, label %block2, label %block3
block3:
  store i32 %v2, ptr %j, align 4
  %v4 = call i64 @llvm.experimental.vector.extract.last.active.v4i64(<4 x i64> %m, <4 x i1> %n, i64 0)
  ret i64 %v4
}
