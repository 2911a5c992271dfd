; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `ToIndex(N) < Storage.size() && "index out of bounds!"'' failed in SelectionDAGISel::FinishBasicBlock'
; verdict: crash
; summary: Assertion `ToIndex(N) < Storage.size() && "index out of bounds!"' failed in SelectionDAGISel::FinishBasicBlock
; note: A phi of a <64 x i1> argument and a loaded value fails a bounds assertion on a register index.
; relevance: unusual
; because: [llc does not pick FastISel for aarch64 at -O0]
; check: crash
; cause: Assertion `ToIndex(N) < Storage.size() && "index out of bounds!"' failed in SelectionDAGISel::FinishBasicBlock
; configuration:
;   target: aarch64
;   selector: fast
;   opt: 0
; llvm: 22.1.0
; evidence:
;   message: 'IndexedMap.h:56: typename llvm::IndexedMap<T, ToIndexT>::StorageT::reference llvm::IndexedMap<T, ToIndexT>::operator[](llvm::IndexedMap<T, ToIndexT>::IndexT) [with T = std::pair<llvm::PointerUnion<const llvm::TargetRegisterClass*, const llvm::RegisterBank*>, llvm::MachineOperand*>; ToIndexT = llvm::VirtReg2IndexFunctor; typename llvm::IndexedMap<T, ToIndexT>::StorageT::reference = std::pair<llvm::PointerUnion<const llvm::TargetRegisterClass*, const llvm::RegisterBank*>, llvm::MachineOperand*>&; llvm::IndexedMap<T, ToIndexT>::IndexT = llvm::Register]: Assertion `ToIndex(N) < Storage.size() && "index out of bounds!"'' failed.'
; ---

define i64 @f(i1 %a, <64 x i1> %b, ptr %c) {
entry:
  br i1 %a, label %block1, label %block2
block1:
  %v1 = load <64 x i1>, ptr %c, align 1
  br label %block3
block2:
  br label %block3
block3:
  %v2 = phi <64 x i1> [ %v1, %block1 ], [ %b, %block2 ]
  %v3 = bitcast <64 x i1> %v2 to i64
  ret i64 %v3
}
