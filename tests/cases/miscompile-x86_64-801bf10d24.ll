; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [call:float swiftcc:abi]'
; verdict: miscompile
; summary: expected 0xfff0000000000001 (nan), got 0xfff8000000000001 (nan) in element 8
; note: A fifth double of a swiftcc result passes through the x87 stack, which quiets a signalling NaN.
; relevance: ordinary
; because: [it also shows under x86_64 fast -O0]
; unsettled: [what a signalling NaN does]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['call:float', 'swiftcc:abi']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: ['SelectionDAGLegalize::ExpandNode', RetCC_X86_64_Swift, 'X86TargetLowering::LowerFP_EXTEND', RetCC_X86Common, pass 'instruction selection']
; evidence:
;   arguments: {}
;   junk: '0x0'
;   expected: <poison, poison, poison, poison, poison, poison, poison, poison, 0xfff0000000000001>
;   actual: <0x50, 0x0, 0xfff0000000000001, 0x0, 0x0, 0x0, 0x0, 0x0, 0xfff8000000000001>
; ---

define swiftcc { i8, i32, double, i16, double, i32, double, double, double } @g(double %a) {
  %v1 = insertvalue { i8, i32, double, i16, double, i32, double, double, double } poison, double %a, 8
  ret { i8, i32, double, i16, double, i32, double, double, double } %v1
}

define { i8, i32, double, i16, double, i32, double, double, double } @f() {
  %v1 = call swiftcc { i8, i32, double, i16, double, i32, double, double, double } @g(double 0xFFF0000000000001)
  ret { i8, i32, double, i16, double, i32, double, double, double } %v1
}
