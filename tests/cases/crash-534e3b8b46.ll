; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `Ty->getTypeAtIndex(_)->isIntegerTy() && Ty->getTypeAtIndex(_)->getScalarSizeInBits() == _ && "Overflow value expected to be an i1"'' failed in X86FastISel'
; verdict: crash
; summary: Assertion `Ty->getTypeAtIndex(_)->isIntegerTy() && Ty->getTypeAtIndex(_)->getScalarSizeInBits() == _ && "Overflow value expected to be an i1"' failed in X86FastISel
; note: An smul.with.overflow of <4 x i32> fails an assertion that the overflow flag is a scalar i1.
; relevance: ordinary
; check: crash
; cause: Assertion `Ty->getTypeAtIndex(_)->isIntegerTy() && Ty->getTypeAtIndex(_)->getScalarSizeInBits() == _ && "Overflow value expected to be an i1"' failed in X86FastISel
; configuration:
;   target: x86_64
;   selector: fast
;   opt: 0
; llvm: 22.1.0
; evidence:
;   message: 'X86FastISel.cpp:2899: virtual bool {anonymous}::X86FastISel::fastLowerIntrinsicCall(const llvm::IntrinsicInst*): Assertion `Ty->getTypeAtIndex(1)->isIntegerTy() && Ty->getTypeAtIndex(1)->getScalarSizeInBits() == 1 && "Overflow value expected to be an i1"'' failed.'
; ---

declare { <4 x i32>, <4 x i1> } @llvm.smul.with.overflow.v4i32(<4 x i32>, <4 x i32>)

define <4 x i32> @f(<4 x i32> %a) {
  %v1 = call { <4 x i32>, <4 x i1> } @llvm.smul.with.overflow.v4i32(<4 x i32> %a, <4 x i32> %a)
  %v2 = extractvalue { <4 x i32>, <4 x i1> } %v1, 0
  ret <4 x i32> %v2
}
