; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `Best'' failed in FindCallSeqStart'
; verdict: crash
; summary: Assertion `Best' failed in FindCallSeqStart
; note: A tailcc tail call that hands on a byval argument asserts in the scheduler
; relevance: ordinary
; because: [it also shows under x86_64 fast -O0]
; check: crash
; cause: Assertion `Best' failed in FindCallSeqStart
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: [FindCallSeqStart, 'ScheduleDAGRRList::ReleasePredecessors', 'ScheduleDAGRRList::Schedule', pass 'SelectionDAGISel']
; evidence:
;   message: 'ScheduleDAGRRList.cpp:510: llvm::SDNode* FindCallSeqStart(llvm::SDNode*, unsigned int&, unsigned int&, const llvm::TargetInstrInfo*): Assertion `Best'' failed.'
; ---

define tailcc void @f(ptr byval({ i64, i32 }) %a, i32 %b, i32 %c) {
entry:
  %v1 = icmp eq i32 %b, %b
  br i1 %v1, label %block1, label %block2
block1:
  ret void
block2:
  %v2 = load i32, ptr %a, align 4
  %v3 = load i32, ptr %a, align 1
  tail call tailcc void @f(ptr byval({ i64, i32 }) %a, i32 %v3, i32 %v2)
  ret void
}
