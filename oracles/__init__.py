"""What does happen: LLVM, running machine code, and the checks that judge them."""
