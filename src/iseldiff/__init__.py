"""A differential fuzzer for LLVM's instruction selection."""
