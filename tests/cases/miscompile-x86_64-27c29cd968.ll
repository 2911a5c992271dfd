; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -relocation-model=pic -global-isel=0 -fast-isel=0 -o - %s
; ---
; format: 1
; signature: 'miscompile x86_64 dag: wrong code [load:odd-vector store:odd-vector]'
; verdict: miscompile
; summary: expected void; [0x2c5c8e913001] = 04; [0x2c5c8e913004] = 04 03 01 0e 0f, got void; [0x2c5c8e913001] = 44; [0x2c5c8e913004] = 00 40 04 33 10
; note: Loading a <6 x i12> and storing it back changes the bytes in memory.
; relevance: unusual
; because: [it needs <6 x i12>]
; check: execution
; where: x86_64 dag
; cause: wrong code
; shape: ['load:odd-vector', 'store:odd-vector']
; configuration:
;   target: x86_64
;   selector: dag
;   opt: 2
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': '0x2c5c8e913000'
;     '%b': '0x2c5c8e913000'
;   memory:
;     '0x2c5c8e913000': 02 04 00 00 04 03 01 0e 0f
;   junk: '0x0'
;   expected: void; [0x2c5c8e913001] = 04; [0x2c5c8e913004] = 04 03 01 0e 0f
;   actual: void; [0x2c5c8e913001] = 44; [0x2c5c8e913004] = 00 40 04 33 10
; ---

define void @f(ptr %a, ptr %b) {
  %v1 = load <6 x i12>, ptr %a, align 1
  store <6 x i12> %v1, ptr %b, align 16
  ret void
}
