"""The decisions of a generator. Here they are read from a block of bytes, which is far cheaper than a draw for each.

A zero gives the simplest answer, as does a block that has run out.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


class Choices:
    def __init__(self, block: Iterable[int]) -> None:
        self._bytes = iter(block)

    def below(self, limit: int) -> int:
        if limit <= 64:
            return next(self._bytes, 0) * limit >> 8
        return self.bits(limit.bit_length() + 7) % limit

    def between(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1)

    def bits(self, width: int) -> int:
        return int.from_bytes(bytes(islice(self._bytes, (width + 7) // 8)), "little") % (1 << width)

    def chance(self, percent: float) -> bool:
        return (255 - next(self._bytes, 0)) * 100 < percent * 256

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def some(self, options: Sequence[T], percent: float) -> list[T]:
        return [option for option in options if self.chance(percent)]

    def split(self, total: int, parts: int) -> list[int]:
        """Shares of a total. Often one takes all, which makes chains."""
        shares = [0] * parts
        while total:
            share = total if self.chance(45) else self.between(1, total)
            shares[self.below(parts)] += share
            total -= share
        return shares
