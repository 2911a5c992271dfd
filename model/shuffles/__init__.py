"""What a shuffle does: x86 instructions with their comments, and AArch64's table lookup. See docs/more-checks.md."""
