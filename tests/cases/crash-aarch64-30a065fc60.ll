; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -o - %s
; ---
; format: 1
; signature: 'crash aarch64 fast: Assertion `ToIndex(N) < Storage.size() && "index out of bounds!"'' failed in InstrEmitter::EmitCopyToRegClassNode [bitcast:vector]'
; verdict: crash
; summary: Assertion `ToIndex(N) < Storage.size() && "index out of bounds!"' failed in InstrEmitter::EmitCopyToRegClassNode
; note: Casting a <64 x i1> argument to <4 x i16> fails a bounds assertion on a register index.
; relevance: unusual
; because: [llc does not pick FastISel for aarch64 at -O0]
; check: crash
; where: aarch64 fast
; cause: Assertion `ToIndex(N) < Storage.size() && "index out of bounds!"' failed in InstrEmitter::EmitCopyToRegClassNode
; shape: ['bitcast:vector']
; configuration:
;   target: aarch64
;   selector: fast
;   opt: 0
; llvm: 22.1.0
; evidence:
;   message: 'IndexedMap.h:56: typename llvm::IndexedMap<T, ToIndexT>::StorageT::reference llvm::IndexedMap<T, ToIndexT>::operator[](llvm::IndexedMap<T, ToIndexT>::IndexT) [with T = std::pair<llvm::PointerUnion<const llvm::TargetRegisterClass*, const llvm::RegisterBank*>, llvm::MachineOperand*>; ToIndexT = llvm::VirtReg2IndexFunctor; typename llvm::IndexedMap<T, ToIndexT>::StorageT::reference = std::pair<llvm::PointerUnion<const llvm::TargetRegisterClass*, const llvm::RegisterBank*>, llvm::MachineOperand*>&; llvm::IndexedMap<T, ToIndexT>::IndexT = llvm::Register]: Assertion `ToIndex(N) < Storage.size() && "index out of bounds!"'' failed.'
; ---

define <4 x i16> @f(<64 x i1> %a) {
  %v1 = bitcast <64 x i1> %a to <4 x i16>
  ret <4 x i16> %v1
}
