"""The value domain in which every meaning is written, once.

A `Bits` is a bit-vector that holds one number, a batch with one number per input, or a solver term. The three mix
freely, except that a batch never meets a term. A truth value is a `Bits` of width 1. The primitives are total and
follow SMT-LIB: an oversized shift shifts everything out, and a division by zero has a fixed result.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from functools import cache, reduce
from itertools import repeat
from typing import Any, Protocol


class Unsupported(Exception):
    """Something has no meaning here. The message is the reason, fit for counting."""


class Term(Protocol):
    def apply(self, primitive: str, width: int, operands: Sequence[Bits]) -> Term:
        """A primitive on operands among which is this term; `width` is that of the result."""


@cache
def _primitives(width: int) -> dict[str, Callable[[int, int], int]]:
    mask, sign = (1 << width) - 1, 1 << (width - 1)
    return {
        "add": lambda a, b: (a + b) & mask,
        "sub": lambda a, b: (a - b) & mask,
        "mul": lambda a, b: (a * b) & mask,
        "udiv": lambda a, b: a // b if b else mask,
        "urem": lambda a, b: a % b if b else a,
        "and": operator.and_,
        "or": operator.or_,
        "xor": operator.xor,
        "shl": lambda a, b: (a << b) & mask if b < width else 0,
        "lshr": lambda a, b: a >> b if b < width else 0,
        "ashr": lambda a, b: ((a ^ sign) - sign >> (b if b < width else width)) & mask,
        "eq": lambda a, b: 1 if a == b else 0,
        "ne": lambda a, b: 1 if a != b else 0,  # for batches alone, where it saves a pass
        "ult": lambda a, b: 1 if a < b else 0,
        "slt": lambda a, b: 1 if a ^ sign < b ^ sign else 0,
    }


class Bits:
    __slots__ = ("data", "width")

    def __init__(self, width: int, data: int | list[int] | Term) -> None:
        self.width = width
        self.data: Any = data

    def __repr__(self) -> str:
        return f"Bits({self.width}, {self.data!r})"

    def __bool__(self) -> bool:
        raise TypeError("a Bits may differ from input to input: use select()")

    @property
    def symbolic(self) -> bool:
        return not isinstance(self.data, int | list)

    def is_always(self, number: int) -> bool:
        """Whether this is plainly the one number. False means only that it is not plain."""
        return type(self.data) is int and self.data == number

    def at(self, index: int) -> int:
        """The number for one input of the batch."""
        number: int = self.data if type(self.data) is int else self.data[index]
        return number

    def at_each(self, indices: Sequence[int]) -> list[int]:
        """The numbers for some inputs, which are in order."""
        if type(data := self.data) is int:
            return [data] * len(indices)
        return data if len(data) == len(indices) else [data[index] for index in indices]

    def like(self, operand: Bits | int) -> Bits:
        return operand if isinstance(operand, Bits) else number(self.width, operand)

    def _binary(self, primitive: str, width: int, operand: Bits | int) -> Bits:
        other = operand if isinstance(operand, Bits) else number(self.width, operand)
        assert other.width == self.width, f"{primitive} of {self.width} and {other.width} bits"
        function, left, right = _primitives(self.width)[primitive], self.data, other.data
        if type(left) is list and type(right) in (list, int):  # nearly all the work of a run
            return batch(width, list(map(function, left, right if type(right) is list else repeat(right))))
        if type(left) is int and type(right) is int:
            return Bits(width, function(left, right)) if width > 1 else TRUE if function(left, right) else FALSE
        return _apply(primitive, function, width, self, other)

    def __add__(self, other: Bits | int) -> Bits:
        return self._binary("add", self.width, other)

    def __sub__(self, other: Bits | int) -> Bits:
        return self._binary("sub", self.width, other)

    def __mul__(self, other: Bits | int) -> Bits:
        return self._binary("mul", self.width, other)

    def __neg__(self) -> Bits:
        return self.like(0) - self

    def __invert__(self) -> Bits:
        if type(self.data) is list:
            mask = (1 << self.width) - 1
            return batch(self.width, [each ^ mask for each in self.data])
        return self ^ -1

    def __xor__(self, other: Bits | int) -> Bits:
        return self._binary("xor", self.width, other)

    # Poison and guards are mostly plain truth values, so these two take short cuts.
    def __and__(self, other: Bits | int) -> Bits:
        other = self.like(other)
        for plain, rest in ((self, other), (other, self)):
            if type(plain.data) is int and plain.data in (0, (1 << self.width) - 1):
                return rest if plain.data else plain
        return self._binary("and", self.width, other)

    def __or__(self, other: Bits | int) -> Bits:
        if other is FALSE:
            return self
        return self.like(other) if self.is_always(0) else self._binary("or", self.width, other)

    def __lshift__(self, amount: Bits | int) -> Bits:
        return self._binary("shl", self.width, amount)

    def lshr(self, amount: Bits | int) -> Bits:
        return self._binary("lshr", self.width, amount)

    def ashr(self, amount: Bits | int) -> Bits:
        return self._binary("ashr", self.width, amount)

    def udiv(self, other: Bits | int) -> Bits:
        return self._binary("udiv", self.width, other)

    def urem(self, other: Bits | int) -> Bits:
        return self._binary("urem", self.width, other)

    def sdiv(self, other: Bits) -> Bits:
        quotient = abs(self).udiv(abs(other))
        return select(self.sign ^ other.sign, -quotient, quotient)

    def srem(self, other: Bits) -> Bits:
        remainder = abs(self).urem(abs(other))
        return select(self.sign, -remainder, remainder)

    def __abs__(self) -> Bits:
        return select(self.sign, -self, self)

    def eq(self, other: Bits | int) -> Bits:
        return self._binary("eq", 1, other)

    def ne(self, other: Bits | int) -> Bits:
        return self._binary("ne", 1, other) if type(self.data) is list else ~self.eq(other)

    def ult(self, other: Bits | int) -> Bits:
        return self._binary("ult", 1, other)

    def slt(self, other: Bits | int) -> Bits:
        return self._binary("slt", 1, other)

    @property
    def sign(self) -> Bits:
        return self.field(self.width - 1, 1)

    def field(self, low: int, width: int) -> Bits:
        """`width` bits, from bit `low` up."""
        if width == self.width:
            return self
        mask = (1 << width) - 1
        if type(self.data) is list:
            return batch(width, [each >> low & mask for each in self.data])
        return _apply("field", lambda a, at: a >> at & mask, width, self, Bits(32, low))

    def trunc(self, width: int) -> Bits:
        return self.field(0, width)

    def zext(self, width: int) -> Bits:
        """Zero-extend, or truncate if `width` is the smaller."""
        if width <= self.width:
            return self.trunc(width)
        return Bits(width, self.data.apply("zext", width, [self]) if self.symbolic else self.data)

    def sext(self, width: int) -> Bits:
        """Sign-extend, or truncate if `width` is the smaller."""
        if width <= self.width:
            return self.trunc(width)
        sign, mask = 1 << (self.width - 1), (1 << width) - 1
        if type(self.data) is list:
            return batch(width, [(each ^ sign) - sign & mask for each in self.data])
        return _apply("sext", lambda a: (a ^ sign) - sign & mask, width, self)

    def split(self, width: int) -> list[Bits]:
        """Equal pieces, lowest first."""
        return [self.field(low, width) for low in range(0, self.width, width)]

    def count_ones(self) -> Bits:
        return _apply("count_ones", int.bit_count, self.width, self)

    def bit_length(self) -> Bits:
        return _apply("bit_length", int.bit_length, self.width, self)

    def reverse(self) -> Bits:
        return _apply("reverse", lambda a: int(f"{a:0{self.width}b}"[::-1], 2), self.width, self)

    def leading_zeros(self) -> Bits:
        return self.like(self.width) - self.bit_length()

    def trailing_zeros(self) -> Bits:
        return (~self & (self - 1)).count_ones()


FALSE, TRUE = Bits(1, 0), Bits(1, 1)


def number(width: int, value: int) -> Bits:
    return Bits(width, value & ((1 << width) - 1))


def select(condition: Bits, then: Bits, otherwise: Bits) -> Bits:
    if type(condition.data) is int or then is otherwise:
        return otherwise if condition.is_always(0) else then
    if type(condition.data) is type(then.data) is type(otherwise.data) is list:
        return batch(then.width, [a if c else b for c, a, b in zip(condition.data, then.data, otherwise.data)])
    return _apply("select", lambda c, a, b: a if c else b, then.width, condition, then, otherwise)


def concatenate(pieces: Iterable[Bits]) -> Bits:
    """Join pieces, lowest first."""

    def join(low: Bits, high: Bits) -> Bits:
        shift = low.width
        return _apply("concatenate", lambda a, b: a | b << shift, shift + high.width, low, high)

    return reduce(join, pieces)


def any_of(conditions: Iterable[Bits]) -> Bits:
    return reduce(operator.or_, conditions, FALSE)


def compute(function: Callable[..., int], width: int, *operands: Bits) -> Bits:
    """Apply a Python function of numbers, for what the solver has no primitive for."""
    if any(operand.symbolic for operand in operands):
        raise Unsupported("floating point in the solver")
    return _apply("", function, width, *operands)


def opaque(name: str, width: int, *operands: Bits) -> Bits:
    """A function of terms, of which the solver knows only that equal operands give equal results."""
    term: Term = next(each.data for each in operands if each.symbolic)
    return Bits(width, term.apply(f"opaque {name}", width, operands))


def _apply(primitive: str, function: Callable[..., int], width: int, *operands: Bits) -> Bits:
    columns: list[Iterable[int]] = []
    batched = False
    for operand in operands:
        data = operand.data
        if type(data) is list:
            batched = True
            columns.append(data)
        elif type(data) is int:
            columns.append(repeat(data))
        else:
            return Bits(width, data.apply(primitive, width, operands))
    if batched:
        return batch(width, list(map(function, *columns)))
    result = function(*[operand.data for operand in operands])
    return Bits(width, result) if width > 1 else TRUE if result else FALSE


def batch(width: int, results: list[int]) -> Bits:
    """A batch whose numbers are all alike becomes that number, so that what follows is computed once."""
    first = results[0]
    if results[-1] != first or results.count(first) < len(results):
        return Bits(width, results)
    return Bits(width, first) if width > 1 else TRUE if first else FALSE
