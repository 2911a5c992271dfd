; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 fast: wrong code [ceil:half vector.reduce.fminimum:half]'
; verdict: miscompile
; summary: expected 0x0 (0), got 0xcafe (-13.984375), with junk in bits that the ABI leaves undefined
; note: A <2 x half> that passes between two intrinsics is written as two registers and read as one. Gone in 22.1.8.
; relevance: ordinary
; check: execution
; where: x86_64 fast
; cause: wrong code
; shape: ['ceil:half', 'vector.reduce.fminimum:half']
; configuration:
;   target: x86_64
;   selector: fast
;   opt: 0
; llvm: 22.1.0
; suspects: ['SelectionDAGBuilder::getValueImpl', 'RegsForValue::RegsForValue', 'RegsForValue::getCopyFromRegs', 'InstrEmitter::EmitCopyToRegClassNode', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': <0x0, 0x0>
;   junk: '0xdeadbeefcafef00d'
;   expected: '0x0'
;   actual: '0xcafe'
; ---

declare <2 x half> @llvm.ceil.v2f16(<2 x half>)
declare half @llvm.vector.reduce.fminimum.v2f16(<2 x half>)

define half @f(<2 x half> %a) {
  %v1 = tail call <2 x half> @llvm.ceil.v2f16(<2 x half> %a)
  %v2 = tail call half @llvm.vector.reduce.fminimum.v2f16(<2 x half> %v1)
  ret half %v2
}
