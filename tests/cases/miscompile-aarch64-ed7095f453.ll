; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -mattr=+sve2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [+sve2:cpu ldexp:half]'
; verdict: miscompile
; summary: expected 0x7c00 (inf), got 0x0 (0)
; note: The result of an ldexp of half is not rounded before the next one.
; relevance: ordinary
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['+sve2:cpu', 'ldexp:half']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
;   features: +sve2
; llvm: 22.1.0
; suspects: ['DAGCombiner::visitFP_EXTEND', 'InstrEmitter::CreateVirtualRegisters', 'InstrEmitter::EmitSubregNode', 'DAGCombiner::visitINSERT_VECTOR_ELT', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0x10'
;     '%b': '0xa7040048'
;     '%c': '0x4800'
;   junk: '0x0'
;   expected: '0x7c00'
;   actual: '0x0'
; ---

declare half @llvm.ldexp.f16.i32(half, i32)

define half @f(i32 %a, i32 %b, half %c) {
  %v1 = call half @llvm.ldexp.f16.i32(half %c, i32 %a)
  %v2 = call half @llvm.ldexp.f16.i32(half %v1, i32 %b)
  ret half %v2
}
