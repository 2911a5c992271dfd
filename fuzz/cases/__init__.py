"""Findings as files: their signatures, their format, the folder that holds them, and their replay."""
