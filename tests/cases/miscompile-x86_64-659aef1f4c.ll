; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+xop -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [+xop:cpu load:mask vector.extract.last.active:vector]'
; verdict: miscompile
; summary: expected 0x10, got 0x1
; note: extract.last.active of <8 x i32> always takes lane 0.
; relevance: ordinary
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['+xop:cpu', 'load:mask', 'vector.extract.last.active:vector']
; targets: [aarch64, x86_64]
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +xop
; llvm: 22.1.0
; suspects: [expandReductions, 'FunctionLoweringInfo::set', combineLoad, 'CodeGenPrepare::optimizeCallInst']
; evidence:
;   arguments:
;     '%a': <0x1, 0x2, 0x0, 0x13, 0x0, 0x4, 0x0, 0x10>
;     '%b': '0x2c5c8e9137c8'
;   memory:
;     '0x2c5c8e9137c8': 8e
;   junk: '0x0'
;   expected: '0x10'
;   actual: '0x1'
; ---

declare i32 @llvm.experimental.vector.extract.last.active.v8i32(<8 x i32>, <8 x i1>, i32)

define i32 @f(<8 x i32> %a, ptr %b) {
  %v1 = load <8 x i1>, ptr %b, align 1
  %v2 = call i32 @llvm.experimental.vector.extract.last.active.v8i32(<8 x i32> %a, <8 x i1> %v1, i32 0)
  ret i32 %v2
}
