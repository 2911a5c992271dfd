; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 global: wrong code [store:int]'
; verdict: miscompile
; summary: expected a return, got SIGSEGV
; note: A store to a global that is not dso_local segfaults in position-independent code.
; relevance: experimental
; because: [llc does not pick GlobalISel for x86_64]
; check: execution
; where: x86_64 global
; cause: wrong code
; shape: ['store:int']
; configuration:
;   target: x86_64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; suspects: ['AddressingModeMatcher::matchAddr', 'X86TargetLowering::isLegalAddressingMode', 'IRTranslator::translate', X86SelectAddress]
; evidence:
;   arguments:
;     '%a': '0x2'
;   junk: '0x0'
;   expected: void
;   actual: SIGSEGV
; ---

@results = global [1 x i64] zeroinitializer, align 16

define void @f(i32 %a) {
  store i32 %a, ptr @results, align 4
  ret void
}
