; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: unimplemented reg-to-reg copy UNREACHABLE in AArch64InstrInfo::copyPhysReg #c829'
; verdict: crash
; summary: unimplemented reg-to-reg copy UNREACHABLE in AArch64InstrInfo::copyPhysReg
; note: A shuffle by a run-time mask from <2 x i8> needs an impossible register copy.
; relevance: ordinary
; check: crash
; cause: unimplemented reg-to-reg copy UNREACHABLE in AArch64InstrInfo::copyPhysReg
; variant: c829
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: [ReconstructShuffleWithRuntimeMask, isConstOrConstSplat, 'AArch64InstrInfo::copyPhysReg', 'TargetInstrInfo::lowerCopy', 'ExpandPostRA::run', pass 'ExpandPostRA']
; evidence:
;   message: |-
;     Q0 = COPY D0
;     unimplemented reg-to-reg copy
;     UNREACHABLE executed at AArch64InstrInfo.cpp:5950!
; ---

define <16 x i8> @f(<2 x i8> %a, <16 x i8> %b) {
  %v1 = extractelement <16 x i8> %b, i32 0
  %v2 = extractelement <2 x i8> %a, i8 %v1
  %v3 = extractelement <16 x i8> %b, i32 1
  %v4 = extractelement <2 x i8> %a, i8 %v3
  %v5 = extractelement <16 x i8> %b, i32 2
  %v6 = extractelement <2 x i8> %a, i8 %v5
  %v7 = extractelement <16 x i8> %b, i32 3
  %v8 = extractelement <2 x i8> %a, i8 %v7
  %v9 = extractelement <16 x i8> %b, i32 4
  %v10 = extractelement <2 x i8> %a, i8 %v9
  %v11 = extractelement <16 x i8> %b, i32 5
  %v12 = extractelement <2 x i8> %a, i8 %v11
  %v13 = extractelement <16 x i8> %b, i32 6
  %v14 = extractelement <2 x i8> %a, i8 %v13
  %v15 = extractelement <16 x i8> %b, i32 7
  %v16 = extractelement <2 x i8> %a, i8 %v15
  %v17 = extractelement <16 x i8> %b, i32 8
  %v18 = extractelement <2 x i8> %a, i8 %v17
  %v19 = extractelement <16 x i8> %b, i32 9
  %v20 = extractelement <2 x i8> %a, i8 %v19
  %v21 = extractelement <16 x i8> %b, i32 10
  %v22 = extractelement <2 x i8> %a, i8 %v21
  %v23 = extractelement <16 x i8> %b, i32 11
  %v24 = extractelement <2 x i8> %a, i8 %v23
  %v25 = extractelement <16 x i8> %b, i32 12
  %v26 = extractelement <2 x i8> %a, i8 %v25
  %v27 = extractelement <16 x i8> %b, i32 13
  %v28 = extractelement <2 x i8> %a, i8 %v27
  %v29 = extractelement <16 x i8> %b, i32 14
  %v30 = extractelement <2 x i8> %a, i8 %v29
  %v31 = extractelement <16 x i8> %b, i32 15
  %v32 = extractelement <2 x i8> %a, i8 %v31
  %v33 = insertelement <16 x i8> %b, i8 %v2, i32 0
  %v34 = insertelement <16 x i8> %v33, i8 %v4, i32 1
  %v35 = insertelement <16 x i8> %v34, i8 %v6, i32 2
  %v36 = insertelement <16 x i8> %v35, i8 %v8, i32 3
  %v37 = insertelement <16 x i8> %v36, i8 %v10, i32 4
  %v38 = insertelement <16 x i8> %v37, i8 %v12, i32 5
  %v39 = insertelement <16 x i8> %v38, i8 %v14, i32 6
  %v40 = insertelement <16 x i8> %v39, i8 %v16, i32 7
  %v41 = insertelement <16 x i8> %v40, i8 %v18, i32 8
  %v42 = insertelement <16 x i8> %v41, i8 %v20, i32 9
  %v43 = insertelement <16 x i8> %v42, i8 %v22, i32 10
  %v44 = insertelement <16 x i8> %v43, i8 %v24, i32 11
  %v45 = insertelement <16 x i8> %v44, i8 %v26, i32 12
  %v46 = insertelement <16 x i8> %v45, i8 %v28, i32 13
  %v47 = insertelement <16 x i8> %v46, i8 %v30, i32 14
  %v48 = insertelement <16 x i8> %v47, i8 %v32, i32 15
  ret <16 x i8> %v48
}
