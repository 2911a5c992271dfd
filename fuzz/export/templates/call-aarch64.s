// Calls call_target with every register and the stack as driver.c has set them, and hands back the result registers.
	.macro	point_at symbol
	adrp	x16, \symbol
	add	x16, x16, :lo12:\symbol
	.endm

	.macro	own_registers op
	point_at saved
	.irp	n, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30
	\op	x\n, [x16, 8*\n]
	.endr
	.irp	n, 8, 9, 10, 11, 12, 13, 14, 15
	\op	d\n, [x16, 8*\n]
	.endr
	.endm

	.text
	.globl	call
call:
	own_registers str
	mov	x17, sp
	str	x17, [x16]
	point_at call_stack
	ldr	x17, [x16]
	mov	sp, x17
	point_at junk
	.irp	n, 8, 9, 10, 11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29
	ldr	x\n, [x16]
	.endr
	.irp	n, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
	ldr	q\n, [x16]
	.endr
	point_at vector
	.irp	n, 0, 1, 2, 3, 4, 5, 6, 7
	ldr	q\n, [x16, 16*\n]
	.endr
	point_at integer
	.irp	n, 0, 1, 2, 3, 4, 5, 6, 7
	ldr	x\n, [x16, 8*\n]
	.endr
	point_at call_target
	ldr	x16, [x16]
	cmp	x8, #1
	blr	x16
	point_at integer
	stp	x0, x1, [x16]
	point_at vector
	stp	q0, q1, [x16]
	own_registers ldr
	ldr	x17, [x16]
	mov	sp, x17
	ret

	.bss
	.balign	8
saved:	.zero	256
	.section .note.GNU-stack, "", %progbits
