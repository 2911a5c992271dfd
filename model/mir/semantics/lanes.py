"""What both targets do to the integer lanes of a vector."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence

from iseldiff.model.bits import Bits, concatenate, select
from iseldiff.model.ir.operations.integers import COMPARISONS


def lanewise(function: Callable[..., Bits], width: int, *vectors: Bits) -> Bits:
    return concatenate(map(function, *(each.split(width) for each in vectors)))


def interleaved(a: Sequence[Bits], b: Sequence[Bits], high: bool) -> Bits:
    """The lanes of the low or the high halves, by turns."""
    both = [lane for pair in zip(a, b) for lane in pair]
    return concatenate(both[len(a) :] if high else both[: len(a)])


def clamped(wide: Bits, width: int, signed: bool) -> Bits:
    """A signed number, brought into the range of a narrower type."""
    least, greatest = (-(1 << width - 1), (1 << width - 1) - 1) if signed else (0, (1 << width) - 1)
    low, high = wide.like(least), wide.like(greatest)
    return select(wide.slt(low), low, select(high.slt(wide), high, wide)).trunc(width)


def _saturating(operation: Callable[[Bits, Bits], Bits], signed: bool) -> Callable[[Bits, Bits], Bits]:
    extend = Bits.sext if signed else Bits.zext
    return lambda a, b: clamped(operation(extend(a, a.width + 2), extend(b, b.width + 2)), a.width, signed)


def _mask(predicate: str) -> Callable[[Bits, Bits], Bits]:
    return lambda a, b: COMPARISONS[predicate](a, b).sext(a.width)


def _chosen(predicate: str) -> Callable[[Bits, Bits], Bits]:
    return lambda a, b: select(COMPARISONS[predicate](a, b), a, b)


# Under the IR's names. A comparison gives all ones where it holds.
BINARY: dict[str, Callable[[Bits, Bits], Bits]] = {
    **{name: getattr(operator, name) for name in ("add", "sub", "mul")},
    **{predicate: _mask(predicate) for predicate in COMPARISONS},
    **{sign + name: _chosen(sign + order) for sign in "su" for name, order in (("min", "lt"), ("max", "gt"))},
    **{
        f"{sign}{name}.sat": _saturating(getattr(operator, name), sign == "s")
        for sign in "su"
        for name in ("add", "sub")
    },
}
