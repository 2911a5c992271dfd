"""What should happen: IR, MIR and their meaning. Pure Python that never asks LLVM."""
