; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 dag: wrong code [add:bool br:bool call:int icmp:int store:int swifttailcc:abi]'
; verdict: miscompile
; summary: expected a return, got invalid memory fetch
; note: A swifttailcc function that ends in a tail call to a C function never pops its stack arguments.
; relevance: ordinary
; check: execution
; where: aarch64 dag
; cause: wrong code
; shape: ['add:bool', 'br:bool', 'call:int', 'icmp:int', 'store:int', 'swifttailcc:abi']
; configuration:
;   target: aarch64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: [CC_AArch64_AAPCS, 'AArch64TargetLowering::LowerFormalArguments', 'AArch64TargetLowering::isEligibleForTailCallOptimization', 'SelectionDAGISel::LowerArguments', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0xe'
;   junk: '0x0'
;   expected: void
;   actual: invalid memory fetch
; ---

declare void @callee3()

define swifttailcc void @g(i32 %a, i32 %b, i32 %c, i32 %d, i32 %e, i32 %f, i32 %g, i32 %h, i32 %i) "sign-return-address"="non-leaf" {
  tail call void @callee3()
  ret void
}

define void @f(i32 %a) {
  call swifttailcc void @g(i32 %a, i32 %a, i32 0, i32 %a, i32 0, i32 0, i32 0, i32 0, i32 0)
  ret void
}
