"""`float` and `double`, without fast-math flags.

A `float` is computed as a double and rounded again, which is exact for the five basic operations. A NaN that arithmetic
gives is an `open_nan`. Where LLVM leaves more open, such as the sign of the smaller of two zeros, the result is poison,
which permits every choice.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable

from iseldiff.model.bits import Bits, compute, concatenate, select
from iseldiff.model.ir.floats import decode, encode, encode_integer, is_signalling, open_nan
from iseldiff.model.ir.lanes import is_nan, is_open_nan
from iseldiff.model.ir.operations.base import Condition, Meaning, Operation, Shape, Syntax, by_predicate, lanewise
from iseldiff.model.ir.types import Kind

# A predicate is the set of relations under which it holds: less, equal, greater, unordered.
_ORDERED = {"eq": "=", "gt": ">", "ge": ">=", "lt": "<", "le": "<=", "ne": "<>"}
_PREDICATES = {
    **{f"o{name}": holds for name, holds in _ORDERED.items()},
    **{f"u{name}": holds + "?" for name, holds in _ORDERED.items()},
    **{"ord": "<=>", "uno": "?", "true": "<=>?", "false": ""},
}


def _on_numbers(function: Callable[..., int], width: int, *operands: Bits) -> Bits:
    source = operands[0].width
    return compute(lambda *patterns: function(*[decode(bits, source) for bits in patterns]), width, *operands)


def arithmetic(function: Callable[..., float]) -> Callable[..., Bits]:
    """Its result has the width of its operands. LLVM may pass a signalling NaN on as it is, or quiet it."""
    return lambda *operands: _rounded(function, operands[0].width, *operands)


def _rounded(function: Callable[..., float], width: int, *operands: Bits) -> Bits:
    source = operands[0].width

    def result(*patterns: int) -> int:
        if not math.isnan(value := function(*[decode(bits, source) for bits in patterns])):
            return encode(value, width)
        return open_nan(width, quiet=not any(is_signalling(bits, source) for bits in patterns))

    return compute(result, width, *operands)


def _compare(holds: str) -> Callable[[Bits, Bits], Bits]:
    def test(a: float, b: float) -> int:
        return int(("<" if a < b else ">" if a > b else "=" if a == b else "?") in holds)

    return lambda a, b: _on_numbers(test, 1, a, b)


def _divide(a: float, b: float) -> float:
    return a / b if b else a * math.copysign(math.inf, b)


def _extreme(name: str, predicate: str) -> Operation:
    """minnum and maxnum, which pass over a quiet NaN."""
    first = _compare(_PREDICATES[predicate])

    def signals(a: Bits) -> Bits:
        return is_nan(a) & ~a.field(22 if a.width == 32 else 51, 1)

    def left_open(a: Bits, b: Bits) -> Bits:
        return signals(a) | signals(b) | (_compare("=")(a, b) & a.ne(b))

    chosen = arithmetic(float)
    return _same(name, Syntax.INTRINSIC, 2, lambda a, b: chosen(select(first(a, b) | is_nan(b), a, b)), left_open)


def _with_sign(a: Bits, sign: Bits) -> Bits:
    return concatenate([a.trunc(a.width - 1), sign])


def _same(
    name: str, syntax: Syntax, arity: int, result: Callable[..., Bits], poison_if: Condition | None = None
) -> Operation:
    return Operation(name, syntax, Shape.SAME, lanewise(result, poison_if=poison_if), arity, "float", "float")


def _cast(name: str, shape: Shape, takes: Kind, gives: Kind, meaning: Meaning) -> Operation:
    return Operation(name, Syntax.CAST, shape, meaning, 1, takes, gives)


def _limits(width: int, signed: bool) -> tuple[int, int]:
    return (-(1 << width - 1), (1 << width - 1) - 1) if signed else (0, (1 << width) - 1)


def _saturate(signed: bool) -> Callable[[Bits, int], Bits]:
    def result(a: Bits, width: int) -> Bits:
        low, high = _limits(width, signed)
        return _on_numbers(lambda x: 0 if math.isnan(x) else int(max(low, min(high, x))) % (1 << width), width, a)

    return result


def _to_integer(name: str, signed: bool) -> list[Operation]:
    def out_of_range(a: Bits, width: int) -> Bits:
        low, high = _limits(width, signed)
        return _on_numbers(lambda x: int(not low - 1 < x < high + 1), 1, a)

    plain, saturating = (lanewise(_saturate(signed), poison_if=when, sized=True) for when in (out_of_range, None))
    return [
        _cast(name, Shape.CONVERT, "float", "int", plain),
        Operation(f"{name}.sat", Syntax.INTRINSIC, Shape.CONVERT, saturating, 1, "float", "int"),
    ]


def _from_integer(name: str, signed: bool, **flags: Condition) -> Operation:
    def result(a: Bits, width: int) -> Bits:
        sign = signed << (a.width - 1)
        return compute(lambda bits: encode_integer((bits ^ sign) - sign, width), width, a)

    meaning = lanewise(result, flags=flags, sized=True)
    return _cast(name, Shape.CONVERT, "int", "float", meaning)._replace(flags=tuple(flags))


_RESIZE = lanewise(lambda a, width: _rounded(float, width, a), sized=True)
_COMPARE = by_predicate({name: lanewise(_compare(holds)) for name, holds in _PREDICATES.items()})

OPERATIONS = [
    _same("fadd", Syntax.BINARY, 2, arithmetic(operator.add)),
    _same("fsub", Syntax.BINARY, 2, arithmetic(operator.sub)),
    _same("fmul", Syntax.BINARY, 2, arithmetic(operator.mul)),
    _same("fdiv", Syntax.BINARY, 2, arithmetic(_divide)),
    _same("fneg", Syntax.TYPED, 1, lambda a: _with_sign(a, ~a.sign)),
    _same("fabs", Syntax.INTRINSIC, 1, lambda a: a.trunc(a.width - 1).zext(a.width)),
    _same("sqrt", Syntax.INTRINSIC, 1, arithmetic(lambda x: math.nan if x < 0 else math.sqrt(x))),
    _same("copysign", Syntax.INTRINSIC, 2, lambda a, b: _with_sign(a, b.sign), lambda _, b: is_open_nan(b)),
    _extreme("minnum", "olt"),
    _extreme("maxnum", "ogt"),
    Operation("fcmp", Syntax.BINARY, Shape.COMPARE, _COMPARE, takes="float", predicates=tuple(_PREDICATES)),
    _cast("fpext", Shape.WIDEN, "float", "float", _RESIZE),
    _cast("fptrunc", Shape.NARROW, "float", "float", _RESIZE),
    *_to_integer("fptosi", signed=True),
    *_to_integer("fptoui", signed=False),
    _from_integer("sitofp", signed=True),
    _from_integer("uitofp", signed=False, nneg=lambda _, a: a.sign),
]
