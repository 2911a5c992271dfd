; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [experimental.constrained.fptrunc:bfloat]'
; verdict: miscompile
; summary: expected 0x0 (0), got 0xffff (nan), with junk in bits that the ABI leaves undefined
; note: Constrained conversions of bfloat call the library with it in an integer register.
; relevance: ordinary
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['experimental.constrained.fptrunc:bfloat']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: [expandReductions, 'CodeGenPrepare::optimizeCallInst', 'FunctionLoweringInfo::set', 'CodeGenPrepare::optimizeInst']
; evidence:
;   arguments: {}
;   junk: '0xffffffffffffffff'
;   expected: '0x0'
;   actual: '0xffff'
; ---

declare bfloat @llvm.experimental.constrained.fptrunc.bf16.f32(float, metadata, metadata)

define bfloat @f() strictfp {
  %v1 = tail call bfloat @llvm.experimental.constrained.fptrunc.bf16.f32(float 0x0000000000000000, metadata !"round.tonearest", metadata !"fpexcept.maytrap") strictfp
  ret bfloat %v1
}
