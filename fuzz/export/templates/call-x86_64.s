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
