; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 global: wrong code [abs:int add:int select:int]'
; verdict: miscompile
; summary: expected 0x2, got 0xfffffffe
; note: An add is merged with an add nsw, and keeps its flag.
; upstream: https://github.com/llvm/llvm-project/issues/90245
; relevance: unusual
; because: [llc does not pick GlobalISel for aarch64 at -O2]
; check: execution
; where: aarch64 global
; cause: wrong code
; shape: ['abs:int', 'add:int', 'select:int']
; configuration:
;   target: aarch64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; suspects: ['AArch64InstrInfo::substituteCmpToZero', pass 'peephole-opt', areCFlagsAccessedBetweenInstrs, UpdateOperandRegClass, 'PeepholeOptimizer::MF_HandleChangeDesc']
; evidence:
;   arguments:
;     '%a': '0x80000001'
;     '%b': '0x0'
;   junk: '0x0'
;   expected: '0x2'
;   actual: '0xfffffffe'
; ---

declare i32 @llvm.abs.i32(i32, i1)

define i32 @f(i32 %a, i1 %b) {
  %v1 = add nsw i32 %a, %a
  %v2 = add i32 %a, %a
  %v3 = select i1 %b, i32 %v1, i32 %v2
  %v4 = call i32 @llvm.abs.i32(i32 %v3, i1 true)
  ret i32 %v4
}
