"""One number for each input of a batch, and arithmetic on all of them at once.

Numbers of up to 64 bits can be *packed*: each takes one 64-bit word of a single Python integer. One operation on that
integer then serves every row, as long as no carry or shift crosses from one word into the next.
"""

from __future__ import annotations

import sys
from array import array
from collections.abc import Callable
from functools import lru_cache
from itertools import compress

WORD = 64  # bits
_WORD_MASK = (1 << WORD) - 1


class Column:
    """Made from the numbers or from their packed form. The other is worked out when it is first needed."""

    __slots__ = ("_nonzero_rows", "_numbers", "_packed", "rows")

    def __init__(self, rows: int, numbers: list[int] | None, packed: int | None = None) -> None:
        self.rows, self._numbers, self._packed = rows, numbers, packed
        self._nonzero_rows: list[int] | None = None

    def __repr__(self) -> str:
        return repr(self.numbers())

    def numbers(self) -> list[int]:
        if self._numbers is None:
            self._numbers = array("Q", self.packed().to_bytes(8 * self.rows, sys.byteorder)).tolist()
        return self._numbers

    def packed(self) -> int:
        if self._packed is None:
            self._packed = int.from_bytes(array("Q", self.numbers()), sys.byteorder)
        return self._packed

    def nonzero_rows(self) -> list[int]:
        if self._nonzero_rows is None:
            self._nonzero_rows = list(compress(range(self.rows), self.numbers()))
        return self._nonzero_rows


class Packing:
    """Arithmetic on so many packed numbers of one width. A comparison leaves 0 or 1 in each word."""

    def __init__(self, rows: int, width: int) -> None:
        self.rows, self.width, self.mask = rows, width, (1 << width) - 1
        self.ones = int.from_bytes((1).to_bytes(8, "little") * rows, "little")  # times a number: that in every word
        self.signs = self.ones << width - 1
        self.magnitudes = self.signs - self.ones  # the bits below each sign

    def pack(self, data: int | Column) -> int:
        return data.packed() if isinstance(data, Column) else data * self.ones

    def unpack(self, packed: int) -> int | Column:
        """The one number, if all are alike."""
        first = packed & _WORD_MASK
        if first == packed >> WORD * (self.rows - 1) and packed == first * self.ones:
            return first
        return Column(self.rows, None, packed)

    # These four compute on the magnitudes, so that a carry or a borrow stops at the sign, and then put the sign right.
    def add(self, a: int, b: int) -> int:
        return (a & self.magnitudes) + (b & self.magnitudes) ^ (a ^ b) & self.signs

    def sub(self, a: int, b: int) -> int:
        return (a | self.signs) - (b & self.magnitudes) ^ (a ^ b ^ self.signs) & self.signs

    def ne(self, a: int, b: int) -> int:
        differences = a ^ b
        return self.sign((differences & self.magnitudes) + self.magnitudes | differences)

    def ult(self, a: int, b: int) -> int:
        differences, not_less = a ^ b, (a | self.signs) - (b & self.magnitudes)
        return self.sign(differences & b | (differences | not_less) ^ self.signs)

    def eq(self, a: int, b: int) -> int:
        return self.ne(a, b) ^ self.ones

    def slt(self, a: int, b: int) -> int:
        return self.ult(a ^ self.signs, b ^ self.signs)

    def sign(self, a: int) -> int:
        return (a & self.signs) >> self.width - 1

    def select(self, condition: int, a: int, b: int) -> int:
        return b ^ (a ^ b) & (condition << self.width) - condition

    # The last operand of these is one plain number.
    def field(self, a: int, low: int, width: int) -> int:
        return a >> low & self.ones * ((1 << width) - 1 & self.mask >> low)

    def sext(self, a: int, width: int) -> int:
        return a | self.sign(a) * ((1 << width) - 1 ^ self.mask)

    def shl(self, a: int, amount: int) -> int:
        return (a & self.ones * (self.mask >> amount)) << amount if amount < self.width else 0

    def lshr(self, a: int, amount: int) -> int:
        return self.field(a, amount, self.width)

    def ashr(self, a: int, amount: int) -> int:
        return self.lshr(a, amount) | self.sign(a) * (self.mask ^ self.mask >> amount)

    def mul(self, a: int, factor: int) -> int:
        if factor.bit_count() == 1:
            return self.shl(a, factor.bit_length() - 1)
        if self.width + factor.bit_length() <= WORD:
            return a * factor & (self.signs | self.magnitudes)
        # The even rows and then the odd ones, so that each product has two words of room.
        even = int.from_bytes(self.mask.to_bytes(16, "little") * (self.rows // 2 + 1), "little")
        return (a & even) * factor & even | ((a >> WORD & even) * factor & even) << WORD


packing = lru_cache(1024)(Packing)

# The primitives of `Bits` that have a packed form: for any two operands, and for a plain number on the right.
OF_TWO_COLUMNS: dict[str, Callable[[Packing, int, int], int]] = {
    **{each.__name__: each for each in (Packing.add, Packing.sub, Packing.eq, Packing.ne, Packing.ult, Packing.slt)},
    "and": lambda _, a, b: a & b,
    "or": lambda _, a, b: a | b,
    "xor": lambda _, a, b: a ^ b,
}
BY_A_NUMBER = {each.__name__: each for each in (Packing.shl, Packing.lshr, Packing.ashr, Packing.mul)}
