"""LLVM builds, and compiling batches of functions with them."""
