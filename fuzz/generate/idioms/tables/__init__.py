"""The tables of idioms. `notation.py` says how to read them."""

from iseldiff.fuzz.generate.idioms.tables import (
    arithmetic,
    bitwise,
    comparisons,
    floats,
    lanes,
    memory,
    promises,
    registers,
    vectors,
)
from iseldiff.fuzz.generate.idioms.tables.phrases import PHRASES
from iseldiff.fuzz.generate.idioms.tables.surroundings import OPERANDS, USERS

# One that repeats weighs more.
_FAMILIES = (arithmetic, bitwise, comparisons, floats, lanes, memory, vectors, promises, *[registers] * 3)
IDIOMS = tuple(table for each in _FAMILIES for table in each.TABLES)

__all__ = ["IDIOMS", "OPERANDS", "PHRASES", "USERS"]
