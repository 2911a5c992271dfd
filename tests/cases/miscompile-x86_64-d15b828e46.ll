; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -mattr=+avx -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [+avx:cpu call:float load:float preserve_allcc:abi store:vector]'
; verdict: miscompile
; summary: expected 0x40, got 0x00 in the byte at %b+19, the first of 4 wrong bytes
; note: A preserve_allcc function ends in vzeroupper, which clears registers that it must keep.
; relevance: ordinary
; because: [it also shows under x86_64 fast -O0 +avx]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['+avx:cpu', 'call:float', 'load:float', 'preserve_allcc:abi', 'store:vector']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
;   features: +avx
; llvm: 22.1.0
; suspects: ['AddressingModeMatcher::matchAddr', 'X86TargetLowering::isLegalAddressingMode', RetCC_X86Common, RetCC_X86_64_C]
; evidence:
;   arguments:
;     '%a': <0x40000000, 0x40000000, 0x40000000, 0x40000000, 0x40000000, 0x40000000, 0x40000000, 0x40000000>
;     '%b': '0x2c5c8e9137c0'
;   junk: '0x0'
;   expected: void; [0x2c5c8e9137d3] = 40; [0x2c5c8e9137d7] = 40; [0x2c5c8e9137db] = 40; [0x2c5c8e9137df] = 40
;   actual: void; [0x2c5c8e9137d3] = 00; [0x2c5c8e9137d7] = 00; [0x2c5c8e9137db] = 00; [0x2c5c8e9137df] = 00
; ---

@data0 = constant [1 x i64] zeroinitializer, align 8

define preserve_allcc [5 x float] @g() {
  %v1 = load float, ptr @data0, align 4
  %v2 = insertvalue [5 x float] poison, float %v1, 3
  ret [5 x float] %v2
}

define void @f(<8 x i32> %a, ptr %b) {
  %v1 = call preserve_allcc [5 x float] @g()
  store <8 x i32> %a, ptr %b, align 16
  ret void
}
