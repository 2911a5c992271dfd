; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=1 -global-isel-abort=2 -o - %s
; ---
; format: 1
; signature: 'crash: Assertion `!Flags.isByVal() && "byval unhandled with tail calls"'' failed in OutgoingArgHandler'
; verdict: crash
; summary: Assertion `!Flags.isByVal() && "byval unhandled with tail calls"' failed in OutgoingArgHandler
; note: A tailcc tail call with a byval argument asserts
; upstream: https://github.com/llvm/llvm-project/pull/206718
; relevance: ordinary
; check: crash
; cause: Assertion `!Flags.isByVal() && "byval unhandled with tail calls"' failed in OutgoingArgHandler
; configuration:
;   target: aarch64
;   selector: global
;   opt: 0
; llvm: 22.1.0
; suspects: ['OutgoingArgHandler::getStackAddress', 'CallLowering::handleAssignments', 'CallLowering::determineAndHandleAssignments', pass 'IRTranslator']
; evidence:
;   message: 'AArch64CallLowering.cpp:262: virtual llvm::Register {anonymous}::OutgoingArgHandler::getStackAddress(uint64_t, int64_t, llvm::MachinePointerInfo&, llvm::ISD::ArgFlagsTy): Assertion `!Flags.isByVal() && "byval unhandled with tail calls"'' failed.'
; ---

declare tailcc void @callee2(ptr byval({ double, double }))

define tailcc void @f(ptr %a) {
  tail call tailcc void @callee2(ptr byval({ double, double }) %a)
  ret void
}
