"""Search by coverage: what a function makes LLVM do, the functions worth keeping, and which of them to mutate."""
