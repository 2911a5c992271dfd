"""Types and operations that a target lacks, in terms of those that it has: `LegalizeTypes` and `LegalizeDAG`."""
