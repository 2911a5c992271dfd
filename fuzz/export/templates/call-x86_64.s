# Calls call_target with every register and the stack as driver.c has set them, and hands back the result registers.
	.text
	.globl	call
call:
	.irp	r, rbx, rbp, r12, r13, r14, r15
	pushq	%\r
	.endr
	movq	%rsp, own_stack(%rip)
	movq	call_stack(%rip), %rsp
	.irp	r, rax, rbx, rbp, r10, r11, r12, r13, r14, r15
	movq	junk(%rip), %\r
	.endr
	cmpl	$256, vector_bits(%rip)
	jb	1f
	.irp	n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
	vbroadcastsd	junk(%rip), %ymm\n
	.endr
	je	1f
	.irp	n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
	vbroadcastsd	junk(%rip), %zmm\n
	.endr
	.irp	n, 0, 1, 2, 3, 4, 5, 6, 7
	kmovq	junk(%rip), %k\n
	.endr
1:
	.irp	n, 8, 9, 10, 11, 12, 13, 14, 15
	movups	junk(%rip), %xmm\n
	.endr
	.irp	n, 0, 1, 2, 3, 4, 5, 6, 7
	movups	vector+16*\n(%rip), %xmm\n
	.endr
	movq	integer(%rip), %rdi
	movq	integer+8(%rip), %rsi
	movq	integer+16(%rip), %rdx
	movq	integer+24(%rip), %rcx
	movq	integer+32(%rip), %r8
	movq	integer+40(%rip), %r9
	cmpq	$1, %rax
	callq	*call_target(%rip)
	movq	%rax, integer(%rip)
	movq	%rdx, integer+8(%rip)
	movups	%xmm0, vector(%rip)
	movups	%xmm1, vector+16(%rip)
	movq	own_stack(%rip), %rsp
	.irp	r, r15, r14, r13, r12, rbp, rbx
	popq	%\r
	.endr
	retq

	.lcomm	own_stack, 8
	.section .note.GNU-stack, "", @progbits
