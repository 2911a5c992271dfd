"""The types and the numbers of one expansion of an idiom. Each is drawn when it is first needed."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cache
from types import CodeType
from typing import Any

from iseldiff.fuzz.generate.builder import Builder
from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.idioms.notation import alternatives
from iseldiff.model.ir.floats import decode, encode
from iseldiff.model.ir.function import Aggregate, Constant, Symbol, Value
from iseldiff.model.ir.types import BFLOAT, DOUBLE, FLOAT, FP128, HALF, I1, I8, I16, I32, I64, Type, integer, vector

MAX_LANES, MAX_BITS, MAX_VECTOR_BITS = 64, 128, 1024
_FLOATS = {"f16": HALF, "bf16": BFLOAT, "f32": FLOAT, "f64": DOUBLE}
COMMON_FLOATS = (*[FLOAT, DOUBLE] * 6, HALF, HALF, HALF, BFLOAT)


class Unfit(Exception):
    """The idiom makes no sense on these types."""


def shaped(scalar: Type, lanes: int) -> Type:
    if lanes > MAX_LANES or scalar.bits > MAX_BITS or lanes * scalar.bits > MAX_VECTOR_BITS:
        raise Unfit
    return vector(lanes, scalar) if lanes else scalar


def _highest(bits: int, is_signed: bool) -> int:
    return (1 << bits - is_signed) - 1


def _lowest(bits: int, is_signed: bool) -> int:
    return -is_signed << bits - 1


_FUNCTIONS = {
    "ones": lambda count: (1 << count) - 1,
    "log2": lambda number: number.bit_length() - 1,
    "bytewise": lambda byte: int.from_bytes([byte] * (MAX_BITS // 8)),
    "inf": math.inf,
    "nan": math.nan,
}
# From the scope, and the type of the constant. Besides these, `i` counts lanes and `j` repetitions.
_DERIVED: dict[str, Callable[[Scope, Type], int]] = {
    "S": lambda scope, _: scope.is_signed,
    "w": lambda scope, _: scope.base.bits,
    "v": lambda scope, _: scope.lane("N").bits,
    "n": lambda scope, _: scope.base.lanes,
    "g": lambda scope, _: min(128 // scope.base.bits, scope.base.lanes),  # the lanes in 128 bits
    "bits": lambda _, own: own.bits,
    "SIGN": lambda _, own: 1 << own.bits - 1,
    "MIN": lambda scope, own: _lowest(own.bits, scope.is_signed),
    "MAX": lambda scope, own: _highest(own.bits, scope.is_signed),
    "NMIN": lambda scope, _: _lowest(scope.lane("N").bits, scope.is_signed),
    "NMAX": lambda scope, _: _highest(scope.lane("N").bits, scope.is_signed),
}
_DRAWN: dict[str, Callable[[Scope, Type], Any]] = {
    **dict.fromkeys("CD", lambda scope, own: scope.any_number(own)),
    **dict.fromkeys("KJ", lambda scope, _: scope.position(scope.base.bits)),  # a bit of T, other than the lowest
    "L": lambda scope, _: scope.position(scope.lane("N").bits),  # one of N
    "E": lambda scope, _: scope.choices.pick((1, 2, 3, 4, 5, 6, 7, 9, 10, 12, 14, 15, 17, 24, 60, 100, 255, 1000)),
    "R": lambda scope, _: scope.choices.below(scope.base.lanes or 4),  # a lane
    "G": lambda scope, _: scope.choices.pick((2, 2, 4, 4, 8)),  # the size of a group
    "Z": lambda scope, _: scope.choices.below(2),
}
_UNEVEN = frozenset("CDKJLEZ")  # may differ from lane to lane


@cache
def _compiled(source: str) -> CodeType:
    return compile(source.strip("{}"), "<idiom>", "eval")


class Scope(dict[str, Any]):
    """As a mapping, it has the names that constants use."""

    choices: Choices
    base: Type  # T
    is_signed: bool

    def __init__(self, builder: Builder, base: Type, narrow: Type | None = None) -> None:
        self.builder, self.choices, self.base = builder, builder.choices, base
        self.is_signed = self.choices.chance(50)
        self._lanes = {"T": base.scalar, "B": I1} | ({"N": narrow} if narrow else {})
        self._period = self.choices.pick((1, 1, 1, 1, 1, 2, 4, 8)) if base.lanes else 1  # of its vector constants
        self._drawn: dict[tuple[str, int, str], Any] = {}
        self._lane, self._type = 0, base.scalar  # of the number that is being computed

    def pick(self, word: str) -> str:
        candidates = alternatives(word)
        word = self.choices.pick(candidates) if len(candidates) > 1 else word
        return word.split("/")[self.is_signed] if "/" in word and word[0] != "{" else word

    def type(self, word: str) -> Type:
        name, _, factor = word.partition("x")
        return shaped(self.lane(name), self.base.lanes * int(factor or 1))

    def lane(self, name: str) -> Type:
        if name not in self._lanes:
            if not (candidates := self._lanes_for(name)):
                raise Unfit
            self._lanes[name] = self.choices.pick(candidates)
        return self._lanes[name]

    def _lanes_for(self, name: str) -> list[Type]:
        bits, is_float = self.base.bits, self.base.kind == "float"
        kin = (*COMMON_FLOATS, FP128) if is_float else (I8, I16, I32, I64)
        match name:
            case "N":
                return [each for each in kin if each.bits < bits] + [each for each in kin if each.bits * 2 == bits] * 2
            case "W":
                return [each for each in kin if each.bits > bits] + [integer(2 * bits)] * 3 * (not is_float)
            case "H":
                return [each for each in kin if each.bits * 2 == bits]
            case "I":
                return [integer(bits)]
            case "U":
                return [I32, I64, I32, I8, I16]
            case "F":
                return [*COMMON_FLOATS, *(each for each in COMMON_FLOATS * 5 if each.bits == bits)]
        return [_FLOATS.get(name) or integer(int(name.removeprefix("i")))]

    def position(self, width: int) -> int:
        return self.builder.position(width) or 1

    def any_number(self, type_: Type) -> Any:
        drawn = self.builder.number(type_ if type_.kind == "float" else self.lane("I"))
        return decode(drawn.bits, type_) if type_.kind == "float" else drawn.signed

    def __missing__(self, name: str) -> Any:
        if name in _DERIVED:
            return _DERIVED[name](self, self._type)
        draw = _DRAWN[name]  # any other is one of the `_FUNCTIONS`
        key = name, self._lane % self._period * (name in _UNEVEN), self._type.kind * (name in "CD")
        if key not in self._drawn:
            self._drawn[key] = draw(self, self._type)
        return self._drawn[key]

    def number(self, source: str, type_: Type = I64, lane: int = 0) -> Any:
        self._type, self._lane = type_, lane
        try:
            return eval(_compiled(source), _FUNCTIONS, self)
        except (ValueError, ArithmeticError):  # such as a shift by a negative amount
            raise Unfit from None

    def constant(self, source: str, type_: Type) -> Value:
        if source == "poison":
            return Symbol(type_, source)
        names, scalar = _compiled(source).co_names, type_.scalar
        count = type_.lanes if "i" in names else 1 if _UNEVEN.isdisjoint(names) else self._period
        lanes = []
        for lane in range(min(count, type_.lanes) or 1):
            self["i"] = lane
            number = self.number(source, scalar, lane)
            bits = encode(number, scalar) if scalar.kind == "float" else int(number) % (1 << scalar.bits)
            lanes.append(Constant(scalar, bits))
        return Aggregate(type_, (tuple(lanes) * type_.lanes)[: type_.lanes]) if type_.lanes else lanes[0]
