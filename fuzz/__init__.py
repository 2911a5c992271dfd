"""Strategies, campaigns, the reducer, the case store and the command line."""

GC_THRESHOLD = 200_000  # imports and batches make many objects, and few cycles
