"""A run: batches go out to workers, findings come back, and each fault is reduced and saved once."""
