"""Floating-point arithmetic, signs, comparisons and conversions, in every format."""

from __future__ import annotations

import math
import operator

from iseldiff.model.bits import FALSE, TRUE, Bits, any_of, compute, concatenate, select
from iseldiff.model.ir.float_classes import CLASSES, is_nan, is_open_nan, magnitude, may_be_in
from iseldiff.model.ir.floats import Number, format_of
from iseldiff.model.ir.function import Instruction
from iseldiff.model.ir.lanes import Lanes
from iseldiff.model.ir.operations.base import Environment, Meaning, Operation, Shape, Syntax, by_predicate
from iseldiff.model.ir.operations.float_rules import (
    Flags,
    FloatRule,
    Formula,
    Types,
    approximable,
    arithmetic,
    floatwise,
    is_modest,
    of_numbers,
    rounded,
)
from iseldiff.model.ir.operations.signatures import IntrinsicSignature, immediate
from iseldiff.model.ir.types import I1, I32, Kind

# A predicate is the set of relations under which it holds: less, equal, greater, unordered.
_ORDERED = {"eq": "=", "gt": ">", "ge": ">=", "lt": "<", "le": "<=", "ne": "<>"}
_PREDICATES = {
    **{f"o{name}": holds for name, holds in _ORDERED.items()},
    **{f"u{name}": holds + "?" for name, holds in _ORDERED.items()},
    **{"ord": "<=>", "uno": "?", "true": "<=>?", "false": ""},
}


def compare(predicate: str) -> Formula:
    holds = _PREDICATES[predicate]

    def test(a: Number, b: Number) -> int:
        return int(("<" if a < b else ">" if a > b else "=" if a == b else "?") in holds)

    return lambda types, a, b: of_numbers(test, 1, types.source, a, b)


def _divide(a: float, b: float) -> float:
    return a / b if b else a * math.copysign(math.inf, b)


def is_power_of_two(types: Types, a: Bits) -> Bits:
    return a.trunc(types.source.precision - 1).eq(0) & may_be_in(CLASSES["norm"], a, types.source)


def _division_is_open(flags: Flags, types: Types, a: Bits, b: Bits) -> Bits:
    if "afn" in flags or {"arcp", "ninf"} <= flags:  # back ends then refine an estimate of the reciprocal
        return TRUE
    if not flags & {"arcp", "reassoc"}:
        return FALSE
    return ~is_power_of_two(types, b) | any_of(
        ~is_modest(each, types.source, types.source.precision) for each in (a, b)
    )


def _with_sign(a: Bits, sign: Bits) -> Bits:
    return concatenate([magnitude(a), sign])


def same_value(types: Types, a: Bits) -> Bits:
    """In the format of the result, as arithmetic would give it."""
    return rounded(lambda value: value, types, a)


def _canonicalize(types: Types, a: Bits) -> Bits:
    """LLVM may leave it out after arithmetic, so an open NaN may still signal."""
    quieted = is_nan(a, types.source) & ~is_open_nan(a, types.source)
    return select(quieted, a.like(format_of(types.source).open_nan(quiet=True)), a)


def _is_in_class(machine: Environment, instruction: Instruction, operands: list[Lanes]) -> Lanes:
    classes = operands[1][0].bits.at(0)

    def inside(types: Types, a: Bits) -> Bits:
        return may_be_in(classes, a, types.source)

    rule = FloatRule(inside, lambda types, a: inside(types, a) & may_be_in(~classes & CLASSES["nan"], a, types.source))
    return floatwise(rule)(machine, instruction, operands[:1])


def alike(name: str, syntax: Syntax, arity: int, rule: FloatRule) -> Operation:
    """An operation whose operands have the type of its result."""
    return Operation(name, syntax, Shape.SAME, floatwise(rule), arity, "float", "float")


def _cast(name: str, shape: Shape, takes: Kind, gives: Kind, meaning: Meaning) -> Operation:
    return Operation(name, Syntax.CAST, shape, meaning, 1, takes, gives)


def to_integer(signed: bool) -> FloatRule:
    """Toward zero. Where it is poison, its bits are those of the nearest integer in range."""

    def limits(width: int) -> tuple[int, int]:
        return (-(1 << width - 1), (1 << width - 1) - 1) if signed else (0, (1 << width) - 1)

    def saturated(types: Types, a: Bits) -> Bits:
        low, high = limits(width := types.result.bits)

        def result(x: Number) -> int:
            return (low if x <= low else high if x >= high else _truncated(x) if x == x else 0) % (1 << width)

        return of_numbers(result, width, types.source, a)

    def out_of_range(types: Types, a: Bits) -> Bits:
        low, high = limits(types.result.bits)
        return of_numbers(lambda x: int(not low - 1 < x < high + 1), 1, types.source, a)

    return FloatRule(saturated, out_of_range)


def _truncated(x: Number) -> int:
    if type(x) is float:
        return int(x)
    numerator, denominator = map(int, x.as_integer_ratio())
    return numerator // denominator if numerator > 0 else -(-numerator // denominator)


def _to_integer(name: str, signed: bool) -> list[Operation]:
    rule = to_integer(signed)
    return [
        _cast(name, Shape.CONVERT, "float", "int", floatwise(rule)),
        Operation(f"{name}.sat", Syntax.INTRINSIC, Shape.CONVERT, floatwise(FloatRule(rule.result)), 1, "float", "int"),
    ]


def _from_integer(signed: bool) -> Formula:
    def result(types: Types, a: Bits) -> Bits:
        sign, encode = signed << (a.width - 1), format_of(types.result).encode
        return compute(lambda bits: encode((bits ^ sign) - sign), types.result.bits, a)

    return result


def _from_unsigned(machine: Environment, instruction: Instruction, operands: list[Lanes]) -> Lanes:
    rule = FloatRule(_from_integer(signed=False), (lambda _, a: a.sign) if "nneg" in instruction.flags else None)
    return floatwise(rule)(machine, instruction, operands)


_COMPARE = by_predicate({name: floatwise(FloatRule(compare(name))) for name in _PREDICATES})
_SQRT = arithmetic("sqrt", lambda x: math.nan if x < 0 else math.sqrt(x))
_COPYSIGN = FloatRule(lambda _, a, b: _with_sign(a, b.sign), lambda types, _, b: is_open_nan(b, types.source))
# Back ends look for the named classes and their complements, so those weigh more.
_MASKS = immediate(I32, [*range(1024), *[each ^ flip for each in CLASSES.values() for flip in (0, 1023)] * 32])
_CLASS_TEST = IntrinsicSignature(
    (1,), lambda type_: (type_.of(I1), type_, _MASKS) if type_.kind == "float" else None, (1,)
)

OPERATIONS = [
    *(
        alike(f"f{name}", Syntax.BINARY, 2, FloatRule(arithmetic(name, getattr(operator, name)), rounds=True))
        for name in ("add", "sub", "mul")
    ),
    alike("fdiv", Syntax.BINARY, 2, FloatRule(arithmetic("div", _divide), rounds=True, flagged=_division_is_open)),
    alike("fneg", Syntax.TYPED, 1, FloatRule(lambda _, a: _with_sign(a, ~a.sign))),
    alike("fabs", Syntax.INTRINSIC, 1, FloatRule(lambda _, a: magnitude(a).zext(a.width))),
    alike("sqrt", Syntax.INTRINSIC, 1, FloatRule(_SQRT, rounds=True, flagged=approximable)),
    alike("copysign", Syntax.INTRINSIC, 2, _COPYSIGN),
    alike("canonicalize", Syntax.INTRINSIC, 1, FloatRule(_canonicalize))._replace(
        since=20
    ),  # none could select it before
    Operation("fcmp", Syntax.BINARY, Shape.COMPARE, _COMPARE, takes="float", predicates=tuple(_PREDICATES)),
    Operation(
        "is.fpclass", Syntax.INTRINSIC, Shape.DECLARED, _is_in_class, 2, "float", since=15, signature=_CLASS_TEST
    ),
    _cast("fpext", Shape.WIDEN, "float", "float", floatwise(FloatRule(same_value))),
    _cast("fptrunc", Shape.NARROW, "float", "float", floatwise(FloatRule(same_value, rounds=True))),
    *_to_integer("fptosi", signed=True),
    *_to_integer("fptoui", signed=False),
    _cast("sitofp", Shape.CONVERT, "int", "float", floatwise(FloatRule(_from_integer(signed=True)))),
    _cast("uitofp", Shape.CONVERT, "int", "float", _from_unsigned)._replace(flags=("nneg",)),
]
