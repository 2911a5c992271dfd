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

from iseldiff.model.column import BY_A_NUMBER, OF_TWO_COLUMNS, WORD, Column, packing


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
        "ne": lambda a, b: 1 if a != b else 0,  # not for terms
        "ult": lambda a, b: 1 if a < b else 0,
        "slt": lambda a, b: 1 if a ^ sign < b ^ sign else 0,
    }


class Bits:
    __slots__ = ("data", "width")

    def __init__(self, width: int, data: int | list[int] | Column | Term) -> None:
        self.width = width
        self.data: Any = Column(len(data), data) if type(data) is list else data

    def __repr__(self) -> str:
        return f"Bits({self.width}, {self.data!r})"

    def __bool__(self) -> bool:
        raise TypeError("a Bits may differ from input to input: use select()")

    @property
    def symbolic(self) -> bool:
        return type(self.data) is not Column and not isinstance(self.data, int)

    @property
    def is_batch(self) -> bool:
        return type(self.data) is Column

    @property
    def numbers(self) -> list[int]:
        """That of each input, or just one if they all share it."""
        return self.data.numbers() if type(self.data) is Column else [self.data]

    def is_always(self, number: int) -> bool:
        """Whether this is plainly the one number. False means only that it is not plain."""
        return type(self.data) is int and self.data == number

    def at(self, index: int) -> int:
        """The number for one input of the batch."""
        number: int = self.data if type(self.data) is int else self.data.numbers()[index]
        return number

    def at_each(self, indices: Sequence[int]) -> list[int]:
        """The numbers for some inputs, which are in order."""
        if type(data := self.data) is int:
            return [data] * len(indices)
        numbers: list[int] = data.numbers()
        return numbers if len(numbers) == len(indices) else [numbers[index] for index in indices]

    def like(self, operand: Bits | int) -> Bits:
        return operand if isinstance(operand, Bits) else number(self.width, operand)

    def _binary(self, primitive: str, width: int, operand: Bits | int) -> Bits:
        left = self.data
        if isinstance(operand, Bits):
            assert operand.width == self.width, f"{primitive} of {self.width} and {operand.width} bits"
            right = operand.data
        else:
            right = operand & (1 << self.width) - 1
        if type(left) is int and type(right) is int:
            return _plain(width, _primitives(self.width)[primitive](left, right))
        if self.width <= WORD and type(column := right if type(left) is int else left) is Column:
            own = packing(column.rows, self.width)
            if on_both := OF_TWO_COLUMNS.get(primitive):
                return _plain(width, own.unpack(on_both(own, own.pack(left), own.pack(right))))
            if type(right) is int and (on_left := BY_A_NUMBER.get(primitive)):
                return _plain(width, own.unpack(on_left(own, column.packed(), right)))
        return _apply(primitive, _primitives(self.width)[primitive], width, self, self.like(operand))

    def __add__(self, other: Bits | int) -> Bits:
        return self._binary("add", self.width, other)

    def __sub__(self, other: Bits | int) -> Bits:
        return self._binary("sub", self.width, other)

    def __mul__(self, other: Bits | int) -> Bits:
        return self._binary("mul", self.width, other)

    def __neg__(self) -> Bits:
        return self.like(0) - self

    def __invert__(self) -> Bits:
        return FALSE if self is TRUE else TRUE if self is FALSE else self._binary("xor", self.width, -1)

    def __xor__(self, other: Bits | int) -> Bits:
        return self._binary("xor", self.width, other)

    # Poison and guards are mostly plain truth values, so these two take short cuts.
    def __and__(self, other: Bits | int) -> Bits:
        other, ends = other if isinstance(other, Bits) else number(self.width, other), (0, (1 << self.width) - 1)
        if type(self.data) is int and self.data in ends:
            return other if self.data else self
        if type(other.data) is int and other.data in ends:
            return self if other.data else other
        return self._binary("and", self.width, other)

    def __or__(self, other: Bits | int) -> Bits:
        if other is FALSE:
            return self
        if type(self.data) is int and not self.data:
            return self.like(other)
        return self._binary("or", self.width, other)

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
        if self.symbolic or (isinstance(other, Bits) and other.symbolic):
            return ~self.eq(other)
        return self._binary("ne", 1, other)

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
        data, mask = self.data, (1 << width) - 1
        if type(data) is int:
            return _plain(width, data >> low & mask)
        if type(data) is not Column:
            return Bits(width, data.apply("field", width, (self, Bits(32, low))))
        if self.width > WORD:
            return batch(width, [each >> low & mask for each in data.numbers()])
        own = packing(data.rows, self.width)
        return _plain(width, own.unpack(own.field(data.packed(), low, width)))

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
        data, sign, mask = self.data, 1 << (self.width - 1), (1 << width) - 1
        if type(data) is int:
            return Bits(width, (data ^ sign) - sign & mask)
        if type(data) is Column and width <= WORD:
            own = packing(data.rows, self.width)
            return Bits(width, own.unpack(own.sext(data.packed(), width)))
        return _apply("sext", lambda a: (a ^ sign) - sign & mask, width, self)

    def split(self, width: int) -> list[Bits]:
        """Equal pieces, lowest first."""
        if self.width > WORD > width and self.is_batch and not WORD % width and not self.width % WORD:
            return [piece for word in self.split(WORD) for piece in word.split(width)]  # words can be packed
        return [self] if width == self.width else [self.field(low, width) for low in range(0, self.width, width)]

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
        return otherwise if condition.data == 0 else then
    if type(condition.data) is Column and then.width <= WORD:
        own = packing(condition.data.rows, then.width)
        chosen = own.select(condition.data.packed(), own.pack(then.data), own.pack(otherwise.data))
        return _plain(then.width, own.unpack(chosen))
    return _apply("select", lambda c, a, b: a if c else b, then.width, condition, then, otherwise)


def concatenate(pieces: Iterable[Bits]) -> Bits:
    """Join pieces, lowest first."""
    words: list[Bits] = []  # of a batch: as many pieces to each as can stay packed
    for piece in pieces:
        if words and (width := words[-1].width + piece.width) <= WORD and (piece.is_batch or words[-1].is_batch):
            words[-1] = words[-1].zext(width) | piece.zext(width) << words[-1].width
        else:
            words.append(piece)
    return reduce(_join, words)


def _join(low: Bits, high: Bits) -> Bits:
    shift = low.width
    return _apply("concatenate", lambda a, b: a | b << shift, shift + high.width, low, high)


def any_of(conditions: Iterable[Bits]) -> Bits:
    found = FALSE
    for each in conditions:
        if each is not FALSE:
            found |= each
    return found


def compute(function: Callable[..., int], width: int, *operands: Bits) -> Bits:
    """Apply a Python function of numbers, for what the solver has no primitive for."""
    if any(operand.symbolic for operand in operands):
        raise Unsupported("floating point in the solver")
    if not (rows := next((each.data.rows for each in operands if each.is_batch), 0)):
        return _apply("", function, width, *operands)
    cases = list(zip(*[each.at_each(range(rows)) for each in operands]))
    results = {case: function(*case) for case in dict.fromkeys(cases)}  # it is dear, and rows often repeat
    return batch(width, [results[case] for case in cases])


def opaque(name: str, width: int, *operands: Bits) -> Bits:
    """A function of terms, of which the solver knows only that equal operands give equal results."""
    term: Term = next(each.data for each in operands if each.symbolic)
    return Bits(width, term.apply(f"opaque {name}", width, operands))


def _apply(primitive: str, function: Callable[..., int], width: int, *operands: Bits) -> Bits:
    columns: list[Iterable[int]] = []
    batched = False
    for operand in operands:
        data = operand.data
        if type(data) is Column:
            batched = True
            columns.append(data.numbers())
        elif type(data) is int:
            columns.append(repeat(data))
        else:
            return Bits(width, data.apply(primitive, width, operands))
    if batched:
        return batch(width, list(map(function, *columns)))
    return _plain(width, function(*[operand.data for operand in operands]))


def _plain(width: int, data: int | Column) -> Bits:
    """A plain truth value is `TRUE` or `FALSE` itself, which the short cuts look for."""
    return Bits(width, data) if width > 1 or type(data) is Column else TRUE if data else FALSE


def batch(width: int, results: list[int]) -> Bits:
    """A batch whose numbers are all alike becomes that number, so that what follows is computed once."""
    first = results[0]
    if results[-1] != first or results.count(first) < len(results):
        return Bits(width, results)
    return _plain(width, first)
