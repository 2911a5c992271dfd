"""Batches of functions, generated or the user's. Each is plain data with a `run` method, and may run on any machine."""
