; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [experimental.constrained.fcmps:x86_fp80 select:vector]'
; verdict: miscompile
; summary: expected 0x100, got 0x0 in lane 1
; note: A constrained comparison of <2 x x86_fp80> gives 1 for a true lane, and select takes that for a mask.
; relevance: ordinary
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['experimental.constrained.fcmps:x86_fp80', 'select:vector']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['DAGTypeLegalizer::WidenVSELECTMask', 'DAGTypeLegalizer::convertMask', isSETCCorConvertedSETCC, 'X86TargetLowering::ReplaceNodeResults', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': <0x40008000000000000000, 0xc0068000000000000000>
;     '%b': <0x14a2, 0x100>
;   junk: '0x0'
;   expected: <0x0, 0x100>
;   actual: <0x0, 0x0>
; ---

declare <2 x i1> @llvm.experimental.constrained.fcmps.v2f80(<2 x x86_fp80>, <2 x x86_fp80>, metadata, metadata)

define <2 x i32> @f(<2 x x86_fp80> %a, <2 x i32> %b) strictfp {
  %v1 = call <2 x i1> @llvm.experimental.constrained.fcmps.v2f80(<2 x x86_fp80> %a, <2 x x86_fp80> zeroinitializer, metadata !"olt", metadata !"fpexcept.maytrap") strictfp
  %v2 = select <2 x i1> %v1, <2 x i32> %b, <2 x i32> zeroinitializer
  ret <2 x i32> %v2
}
