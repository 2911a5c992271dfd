"""Transfer functions for the number of top bits that are equal, which is at least 1. Each gives a lower bound."""

from __future__ import annotations


def of_constant(width: int, number: int) -> int:
    inverted = number ^ ((1 << width) - 1)
    return width - min(number, inverted).bit_length()


def bitwise(left: int, right: int) -> int:
    """For `and`, `or`, `xor` and the arms of a `select`."""
    return min(left, right)


def add(left: int, right: int) -> int:
    """For `add` and `sub`: the carry may take one."""
    return max(min(left, right) - 1, 1)


def mul(width: int, left: int, right: int) -> int:
    significant = (width - left + 1) + (width - right + 1)
    return max(width - significant + 1, 1)


def shl(sign_bits: int, greatest_count: int) -> int:
    return max(sign_bits - greatest_count, 1)


def ashr(width: int, sign_bits: int, least_count: int) -> int:
    return min(sign_bits + least_count, width)


def resize(width: int, sign_bits: int, new_width: int) -> int:
    """For `sext` and `trunc`."""
    return max(sign_bits + new_width - width, 1)
