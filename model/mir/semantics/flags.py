"""Condition flags, as a function from a flag's name to its bit. Few are ever read, so none is computed until then.

The names are `zero`, `negative`, `carry`, `overflow`, `parity`, and `less` for negative differing from overflow.
"""

from __future__ import annotations

from collections.abc import Callable

from iseldiff.model.bits import FALSE, Bits

Flags = Callable[[str], Bits]


def flags_of(result: Bits, **special: Callable[[], Bits]) -> Flags:
    """The flags after a logical operation, apart from those given."""

    def flag(name: str) -> Bits:
        if name in special:
            return special[name]()
        match name:
            case "zero":
                return result.eq(0)
            case "negative":
                return result.sign
            case "less":
                return flag("negative") ^ flag("overflow")
            case "parity":
                return ~result.trunc(8).count_ones().trunc(1)
        return FALSE

    return flag


def add(a: Bits, b: Bits, carry: Bits = FALSE) -> tuple[Bits, Flags]:
    total = a + b if carry is FALSE else a + b + carry.zext(a.width)
    return total, flags_of(
        total, carry=lambda: total.ult(a) | carry & total.eq(a), overflow=lambda: ((total ^ a) & (total ^ b)).sign
    )


def subtract(a: Bits, b: Bits, borrow: Bits = FALSE) -> tuple[Bits, Flags]:
    """The carry flag is the borrow. Comparisons are spelt as the IR spells them, which spares the solver much work."""
    difference = a - b if borrow is FALSE else a - b - borrow.zext(a.width)
    return difference, flags_of(
        difference,
        zero=lambda: a.eq(b) if borrow is FALSE else difference.eq(0),
        carry=lambda: a.ult(b) | borrow & a.eq(b),
        less=lambda: a.slt(b) | borrow & a.eq(b),
        overflow=lambda: ((a ^ b) & (a ^ difference)).sign,
    )


def replacing(flags: Flags, name: str, bit: Callable[[], Bits]) -> Flags:
    return lambda asked: bit() if asked == name else flags(asked)
