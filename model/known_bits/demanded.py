"""Transfer functions that run backwards: from the bits of a result that matter to those of an operand that do.

Each is sound: a change to the operand outside the answer leaves the demanded bits of the result as they were.
"""

from __future__ import annotations

from iseldiff.model.known_bits.value import KnownBits


def of_and(demanded: int, other: KnownBits) -> int:
    return demanded & ~other.zeros


def of_or(demanded: int, other: KnownBits) -> int:
    return demanded & ~other.ones


def of_add(demanded: int) -> int:
    """For `add`, `sub`, `mul` and a `shl` by any count: a bit affects only itself and those above."""
    return (1 << demanded.bit_length()) - 1


def of_mul(demanded: int, other: KnownBits) -> int:
    return of_add(demanded) & other.mask >> other.trailing_zeros


def of_shl(demanded: int, count: int) -> int:
    return demanded >> count


def of_lshr(demanded: int, width: int, count: int) -> int:
    return demanded << count & ((1 << width) - 1)


def of_ashr(demanded: int, width: int, count: int) -> int:
    return of_sext(demanded << count, width)


def of_zext(demanded: int, source_width: int) -> int:
    return demanded & ((1 << source_width) - 1)


def of_sext(demanded: int, source_width: int) -> int:
    sign = 1 << (source_width - 1) if demanded >> source_width else 0
    return of_zext(demanded, source_width) | sign
