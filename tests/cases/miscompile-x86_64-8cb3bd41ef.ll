; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+avx512bitalg -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [+avx512bitalg:cpu br:bool fcmp:float load:float store:float thread_local:abi]'
; verdict: miscompile
; summary: expected 0x00, got 0x1e in the byte at %b+0, the first of 4 wrong bytes, with junk in bits that the ABI leaves undefined
; note: A float stays in xmm16 across __tls_get_addr, which may change it.
; relevance: ordinary
; unsettled: [what a signalling NaN does]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['+avx512bitalg:cpu', 'br:bool', 'fcmp:float', 'load:float', 'store:float', 'thread_local:abi']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +avx512bitalg
; llvm: 22.1.0
; suspects: ['MachineCopyPropagation::ForwardCopyPropagateBlock', 'X86InstrInfo::setExecutionDomain', 'X86InstrInfo::copyPhysReg', 'MachineCopyPropagation::forwardUses']
; evidence:
;   arguments:
;     '%a': '0x0'
;     '%b': '0x2c5c8e9137c0'
;   memory:
;     '@data1+0x0': '01'
;     '@data1+0x2': 80 7f
;   junk: '0x5a3c69e1874b2d1e'
;   expected: void; [0x2c5c8e9137c0] = 00 00 00 00
;   actual: void; [0x2c5c8e9137c0] = 1e 2d 4b 87
; ---

@data1 = thread_local(localdynamic) global [1 x i32] zeroinitializer, align 16

define void @f(float %a, ptr %b) {
entry:
  %v1 = load float, ptr @data1, align 4
  %v2 = fcmp oeq float %v1, %v1
  br i1 %v2, label %block1, label %block2
block1:
  ret void
block2:
  store float %a, ptr %b, align 4
  ret void
}
