; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -verify-machineinstrs -o - %s
; ---
; format: 1
; signature: 'crash: Bad machine code: Metadata instruction should not have a value tracking number IMPLICIT_DEF (x86_64)'
; verdict: crash
; summary: 'Bad machine code: Metadata instruction should not have a value tracking number IMPLICIT_DEF (x86_64)'
; note: Debug information on an IMPLICIT_DEF fails the machine verifier.
; relevance: experimental
; because: [llc does not pick FastISel for x86_64 at -O2, it needs undef or poison]
; check: verifier
; cause: 'Bad machine code: Metadata instruction should not have a value tracking number IMPLICIT_DEF (x86_64)'
; configuration:
;   target: x86_64
;   selector: fast
;   opt: 2
; llvm: 22.1.0
; suspects: ['SelectionDAGISel::SelectCodeCommon', 'SelectionDAGISel::SelectAllBasicBlocks', 'MachineVerifierLegacyPass::runOnMachineFunction', 'MachineFunctionPass::runOnFunction', pass 'MachineVerifier']
; evidence:
;   message: |-
;     # After Instruction Selection
;     *** Bad machine code: Metadata instruction should not have a value tracking number ***
;     - function:    iseldiff.0
;     - basic block: %bb.1 block1 (0x564060eb01b8)
;     - instruction: %0:gr8 = IMPLICIT_DEF debug-instr-number 4 debug-location !9; f.c:2
;     LLVM ERROR: Found 1 machine code errors.
; ---

declare void @llvm.dbg.value(metadata, metadata, metadata)
!llvm.dbg.cu = !{!1000000000}
!llvm.module.flags = !{!1000000001}
!1000000001 = !{i32 2, !"Debug Info Version", i32 3}
!1000000000 = distinct !DICompileUnit(language: DW_LANG_C99, file: !DIFile(filename: "f.c", directory: ""), emissionKind: FullDebug)
!1993550818 = distinct !DISubprogram(name: "f", file: !DIFile(filename: "f.c", directory: ""), type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !1000000000)

define i1 @f(i1 %a) "iseldiff-debug-info" !dbg !1993550818 {
entry:
  call void @llvm.dbg.value(metadata i1 %a, metadata !DILocalVariable(name: "v", arg: 1, scope: !1993550818, line: 1, type: !DIBasicType(name: "t", size: 1, encoding: DW_ATE_unsigned)), metadata !DIExpression()), !dbg !DILocation(line: 1, scope: !1993550818)
  br i1 %a, label %block2, label %block1, !dbg !DILocation(line: 1, scope: !1993550818)
block1:
  %v1 = add i1 poison, %a, !dbg !DILocation(line: 2, scope: !1993550818)
  call void @llvm.dbg.value(metadata i1 %v1, metadata !DILocalVariable(name: "v", arg: 0, scope: !1993550818, line: 3, type: !DIBasicType(name: "t", size: 1, encoding: DW_ATE_unsigned)), metadata !DIExpression()), !dbg !DILocation(line: 3, scope: !1993550818)
  br label %block2, !dbg !DILocation(line: 3, scope: !1993550818)
block2:
  %v2 = phi i1 [ %a, %entry ], [ %v1, %block1 ]
  call void @llvm.dbg.value(metadata i1 %v2, metadata !DILocalVariable(name: "v", arg: 0, scope: !1993550818, line: 5, type: !DIBasicType(name: "t", size: 1, encoding: DW_ATE_unsigned)), metadata !DIExpression()), !dbg !DILocation(line: 5, scope: !1993550818)
  ret i1 %v2, !dbg !DILocation(line: 5, scope: !1993550818)
}
