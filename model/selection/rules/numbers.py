"""What every rule may ask about a number."""

from __future__ import annotations

import operator
from collections.abc import Callable


def mask(bits: int) -> int:
    return (1 << bits) - 1


def sign_bit(bits: int) -> int:
    return 1 << (bits - 1)


def signed(number: int, bits: int) -> int:
    half = 1 << (bits - 1)
    return ((number + half) & (2 * half - 1)) - half


def fits_signed(number: int, bits: int) -> bool:
    return -(1 << (bits - 1)) <= number < 1 << (bits - 1)


def is_power(number: int) -> bool:
    """Of two."""
    return number > 0 and not number & (number - 1)


def is_mask(number: int) -> bool:
    """One or more ones, from the bottom."""
    return number > 0 and not number & (number + 1)


def is_run(number: int) -> bool:
    """One or more adjacent ones, anywhere."""
    return number > 0 and is_mask(number | (number - 1))


def log2(number: int) -> int:
    return number.bit_length() - 1


def trailing_zeros(number: int) -> int:
    return (number & -number).bit_length() - 1


def is_subset(bits: int, others: int) -> bool:
    return not bits & ~others


_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "shl": operator.lshift,
    "lshr": operator.rshift,
    "ashr": operator.rshift,
}


def evaluate(op: str, bits: int, left: int, right: int) -> int:
    return _ARITHMETIC[op](signed(left, bits) if op == "ashr" else left, right) & mask(bits)
