"""Which basic blocks of LLVM's own code a compile reaches, seen through breakpoints on a private copy of that code."""
