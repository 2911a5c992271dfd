; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 global: wrong code [sext:int signext:argument]'
; verdict: miscompile
; summary: expected 0xffff8001, got 0x8001
; note: A signext i16 argument on the stack is zero-extended.
; relevance: experimental
; because: [llc does not pick GlobalISel for x86_64]
; check: execution
; where: x86_64 global
; cause: wrong code
; shape: ['sext:int', 'signext:argument']
; configuration:
;   target: x86_64
;   selector: global
;   opt: 2
; llvm: 22.1.0
; suspects: ['GISelValueTracking::computeNumSignBits', computeNumSignBitsFromRangeMetadata, 'LegalizationArtifactCombiner::tryCombineSExt', 'LegalizationArtifactCombiner::replaceRegOrBuildCopy', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0x32'
;     '%b': '0x16'
;     '%c': '0x6'
;     '%d': '0x8000000000000000'
;     '%e': '0x1'
;     '%f': '0x0'
;     '%g': '0x8001'
;   junk: '0x0'
;   expected: '0xffff8001'
;   actual: '0x8001'
; ---

define i32 @f(i64 %a, i32 %b, i8 %c, i64 %d, i32 %e, i1 %f, i16 signext %g) {
  %v1 = sext i16 %g to i32
  ret i32 %v1
}
