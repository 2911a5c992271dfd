"""Known bits, with one transfer function for each operation.

    zeros ones  the bit
      0    0    may be either
      1    0    is clear
      0    1    is set

Every transfer function is sound: if the operands are members of theirs, the result is a member of its. A shift by the
width or more is poison, so nothing is promised for it.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache


class KnownBits:
    """Never changed once made."""

    __slots__ = ("maximum", "ones", "width", "zeros")

    def __init__(self, width: int, zeros: int = 0, ones: int = 0) -> None:
        mask = (1 << width) - 1
        self.width, self.zeros, self.ones = width, zeros, ones
        self.maximum = zeros ^ mask  # the largest member, unsigned; the smallest is `ones`
        assert 0 <= ones | self.maximum == self.maximum <= mask

    @staticmethod
    @lru_cache(maxsize=1024)
    def constant(width: int, number: int) -> KnownBits:
        mask = (1 << width) - 1
        return KnownBits(width, ~number & mask, number & mask)

    @staticmethod
    def parse(text: str) -> KnownBits:
        """From `0`, `1` and `?`, top bit first."""
        zeros, ones = (int("".join("01"[digit == wanted] for digit in text), 2) for wanted in "01")
        return KnownBits(len(text), zeros, ones)

    def __str__(self) -> str:
        bits = reversed(range(self.width))
        return "".join("0" if self.zeros >> bit & 1 else "1" if self.ones >> bit & 1 else "?" for bit in bits)

    def __repr__(self) -> str:
        return f"KnownBits.parse({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, KnownBits) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash((self.width, self.zeros, self.ones))

    def __contains__(self, number: int) -> bool:
        return not number & self.zeros and number & self.ones == self.ones

    @property
    def mask(self) -> int:
        return (1 << self.width) - 1

    @property
    def is_constant(self) -> bool:
        return self.ones == self.maximum

    @property
    def is_nonnegative(self) -> bool:
        return bool(self.zeros >> (self.width - 1))

    @property
    def is_negative(self) -> bool:
        return bool(self.ones >> (self.width - 1))

    @property
    def leading_zeros(self) -> int:
        return self.width - self.maximum.bit_length()

    @property
    def trailing_zeros(self) -> int:
        return _trailing_ones(self.zeros)

    @property
    def sign_bits(self) -> int:
        """How many of the top bits are known to be equal."""
        return self.leading_zeros or self.width - (self.ones ^ self.mask).bit_length() or 1

    def either(self, other: KnownBits) -> KnownBits:
        """What holds for a value that is one or the other, as the result of a `select` is."""
        return KnownBits(self.width, self.zeros & other.zeros, self.ones & other.ones)

    def __invert__(self) -> KnownBits:
        return KnownBits(self.width, self.ones, self.zeros)

    def __and__(self, other: KnownBits) -> KnownBits:
        return KnownBits(self.width, self.zeros | other.zeros, self.ones & other.ones)

    def __or__(self, other: KnownBits) -> KnownBits:
        return KnownBits(self.width, self.zeros & other.zeros, self.ones | other.ones)

    def __xor__(self, other: KnownBits) -> KnownBits:
        equal = self.zeros & other.zeros | self.ones & other.ones
        return KnownBits(self.width, equal, self.zeros & other.ones | self.ones & other.zeros)

    def __add__(self, other: KnownBits) -> KnownBits:
        return self._add(other, 0)

    def __sub__(self, other: KnownBits) -> KnownBits:
        return self._add(~other, 1)

    def _add(self, other: KnownBits, carry: int) -> KnownBits:
        """Carries only grow with the operands, so one that the least and the greatest sum share is known."""
        least, greatest = self.ones + other.ones + carry, self.maximum + other.maximum + carry
        known = (self.zeros | self.ones) & (other.zeros | other.ones) & ~(least ^ greatest)
        return KnownBits(self.width, ~least & known, least & known)

    def __mul__(self, other: KnownBits) -> KnownBits:
        """The largest product bounds the top bits, and the low bits of the factors fix those of the product."""
        mask = self.mask
        above = mask & -(1 << (self.maximum * other.maximum).bit_length())
        exact = min(
            _trailing_ones(self.zeros | self.ones) + other.trailing_zeros,
            _trailing_ones(other.zeros | other.ones) + self.trailing_zeros,
        )
        low, product = mask & ((1 << exact) - 1), self.ones * other.ones
        return KnownBits(self.width, above | ~product & low, product & low)

    def square(self) -> KnownBits:
        """A square leaves 0 or 1 when divided by 4."""
        product = self * self
        return KnownBits(self.width, product.zeros | 2 & self.mask, product.ones & ~2)

    def shl(self, amount: KnownBits) -> KnownBits:
        mask = zeros = ones = self.mask
        for count in self._counts(amount):
            zeros &= ~(self.maximum << count)
            ones &= self.ones << count
            if not ones and zeros < 1 << amount.ones:
                break
        return KnownBits(self.width, zeros, ones & ~zeros & mask)

    def lshr(self, amount: KnownBits) -> KnownBits:
        zeros = ones = self.mask
        maximum = self.maximum
        for count in self._counts(amount):
            zeros &= ~(maximum >> count)
            ones &= self.ones >> count
        return KnownBits(self.width, zeros, ones & ~zeros)

    def ashr(self, amount: KnownBits) -> KnownBits:
        zeros = ones = self.mask
        extended = self.sext(2 * self.width)
        for count in self._counts(amount):
            zeros &= extended.zeros >> count
            ones &= extended.ones >> count
        return KnownBits(self.width, zeros, ones & ~zeros)

    def _counts(self, amount: KnownBits) -> Sequence[int]:
        """The shift counts in `amount` that are not poison. If no bit is known here, the least decides alone."""
        least, free = amount.ones, amount.maximum ^ amount.ones
        stop = min(amount.maximum + 1 if self.zeros | self.ones else least + 1, self.width)
        if not free & (free + 1):  # only the lowest bits are unknown, so there are no gaps
            return range(least, stop)
        return [count for count in range(least, stop) if count in amount]

    def rotate_left(self, count: int) -> KnownBits:
        zeros, ones = ((bits << count | bits >> (self.width - count)) & self.mask for bits in (self.zeros, self.ones))
        return KnownBits(self.width, zeros, ones)

    def trunc(self, width: int) -> KnownBits:
        mask = (1 << width) - 1
        return KnownBits(width, self.zeros & mask, self.ones & mask)

    def anyext(self, width: int) -> KnownBits:
        """An extension whose new bits are arbitrary."""
        return KnownBits(width, self.zeros, self.ones)

    def zext(self, width: int) -> KnownBits:
        return KnownBits(width, self.zeros | (1 << width) - (1 << self.width), self.ones)

    def sext(self, width: int) -> KnownBits:
        new, top = (1 << width) - (1 << self.width), self.width - 1
        return KnownBits(width, self.zeros | new * (self.zeros >> top), self.ones | new * (self.ones >> top))

    def compare(self, predicate: str, other: KnownBits) -> bool | None:
        """The result of an `icmp`, if it is the same for all members."""
        if predicate in ("eq", "ne"):
            if self.ones & other.zeros or self.zeros & other.ones:
                return predicate == "ne"
            return predicate == "eq" if self.is_constant and other.is_constant else None
        left, right = (self, other) if predicate[1] == "l" else (other, self)
        if predicate[0] == "s":
            sign = KnownBits.constant(self.width, 1 << (self.width - 1))
            left, right = left ^ sign, right ^ sign
        slack = predicate[2] == "e"
        if left.maximum < right.ones + slack:
            return True
        return False if left.ones >= right.maximum + slack else None


def _trailing_ones(number: int) -> int:
    return (~number & (number + 1)).bit_length() - 1
