"""LLVM IR: its structure, its text and its meaning."""
