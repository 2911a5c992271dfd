; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [add:bool br:bool call:int load:int no_caller_saved_registers:abi store:int zext:int]'
; verdict: miscompile
; summary: expected 0x02, got 0x01 in the byte at %a+0
; note: The caller of a no_caller_saved_registers function takes a register that holds an i32 argument to be kept.
; relevance: unusual
; because: [it is gone after default<O2>]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['add:bool', 'br:bool', 'call:int', 'load:int', 'no_caller_saved_registers:abi', 'store:int', 'zext:int']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; suspects: [ExtendUsesToFormExtLoad, tryToFoldExtOfLoad, 'DAGCombiner::visitTRUNCATE', 'DAGCombiner::deleteAndRecombine', pass 'instruction selection']
; evidence:
;   arguments:
;     '%a': '0x2c5c8e913000'
;   memory:
;     '0x2c5c8e913000': 02 04 00 00
;   junk: '0x0'
;   expected: void; [0x2c5c8e913000] = 02
;   actual: void; [0x2c5c8e913000] = 01
; ---

define void @g(i32 %a) "no_caller_saved_registers" {
entry:
  %v1 = add i1 false, false
  br i1 %v1, label %block1, label %block2
block1:
  ret void
block2:
  ret void
}

define void @f(ptr %a) {
  %v1 = load i32, ptr %a, align 4
  call void @g(i32 %v1)
  %v2 = zext i32 %v1 to i64
  store i64 %v2, ptr %a, align 8
  ret void
}
