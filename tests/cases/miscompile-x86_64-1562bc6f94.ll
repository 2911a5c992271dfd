; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [ret:x86_fp80]'
; verdict: miscompile
; summary: expected st(0) on the x87 stack at the return, got nothing
; note: '"zero-call-used-regs" clears an x86_fp80 result off the x87 stack.'
; upstream: https://github.com/llvm/llvm-project/issues/211064
; relevance: ordinary
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['ret:x86_fp80']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: [RetCC_X86Common, CC_X86_64_C, 'X86TargetLowering::LowerMemArgument', 'X86TargetLowering::LowerReturn', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0x3fff8000000000000000'
;   junk: '0x0'
;   expected: st(0) on the x87 stack at the return
;   actual: nothing
; ---

define x86_fp80 @f(x86_fp80 %a) "zero-call-used-regs"="all" {
  ret x86_fp80 %a
}
