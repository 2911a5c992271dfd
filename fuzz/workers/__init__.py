"""Where batches and reductions run."""
