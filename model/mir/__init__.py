"""Machine IR: its structure, its text, its meaning, and when two listings agree."""
