; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -mcpu=oryon-1 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'crash: (Try with MCSchedModel.CompleteModel set to false)incomplete machine model UNREACHABLE in TargetSchedModel::computeOperandLatency'
; verdict: crash
; summary: (Try with MCSchedModel.CompleteModel set to false)incomplete machine model UNREACHABLE in TargetSchedModel::computeOperandLatency
; note: A load under oryon-1 meets an incomplete scheduling model.
; relevance: ordinary
; check: crash
; cause: (Try with MCSchedModel.CompleteModel set to false)incomplete machine model UNREACHABLE in TargetSchedModel::computeOperandLatency
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
;   cpu: oryon-1
; llvm: 22.1.0
; suspects: ['TargetSchedModel::computeOperandLatency', 'ScheduleDAGInstrs::addPhysRegDataDeps', 'ScheduleDAGInstrs::addPhysRegDeps', pass 'PostMachineScheduler']
; evidence:
;   message: |-
;     DefIdx 1 exceeds machine model writes for renamable $q2, renamable $q3 = LDPQi renamable $x0, 2 :: (load (s128) from %ir.a + 32), (load (s128) from %ir.a + 48)
;      (Try with MCSchedModel.CompleteModel set to false)incomplete machine model
;     UNREACHABLE executed at TargetSchedule.cpp:226!
; ---

define <8 x i64> @f(ptr %a) {
  %v1 = load <8 x i64>, ptr %a, align 16
  ret <8 x i64> %v1
}
