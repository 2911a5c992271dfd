"""The tables of idioms. `notation.py` says how to read them."""

from iseldiff.fuzz.generate.idioms.tables import arithmetic, bitwise, comparisons, floats, lanes, memory, vectors
from iseldiff.fuzz.generate.idioms.tables.phrases import PHRASES
from iseldiff.fuzz.generate.idioms.tables.surroundings import OPERANDS, USERS

IDIOMS = tuple(
    table for each in (arithmetic, bitwise, comparisons, floats, lanes, memory, vectors) for table in each.TABLES
)

__all__ = ["IDIOMS", "OPERANDS", "PHRASES", "USERS"]
