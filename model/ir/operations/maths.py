"""Roundings, fused multiplication, exponents and the functions of libm."""

from __future__ import annotations

import math
from collections.abc import Callable

import gmpy2

from iseldiff.model.bits import Bits, compute, concatenate, select
from iseldiff.model.ir.float_classes import CLASSES, magnitude, may_be_in
from iseldiff.model.ir.floats import Number, exactly, format_of, scaled
from iseldiff.model.ir.operations.base import Operation, Shape, Syntax
from iseldiff.model.ir.operations.float_rules import (
    FloatRule,
    Formula,
    Types,
    approximable,
    arithmetic,
    either_signals,
    floatwise,
    is_modest,
    of_numbers,
)
from iseldiff.model.ir.operations.floating import alike, is_power_of_two, same_value, to_integer
from iseldiff.model.ir.operations.signatures import IntrinsicSignature, Typing
from iseldiff.model.ir.types import FLOAT, I32, I64, Kind, Type, struct

# No two libraries agree on these to the last bit. Compiled code gets the very same function when it calls one.
TRANSCENDENTAL = {
    **dict.fromkeys(("sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh"), 1),
    **dict.fromkeys(("exp", "exp2", "exp10", "log", "log2", "log10"), 1),
    **dict.fromkeys(("pow", "atan2"), 2),
}


def from_libm(name: str) -> Formula:
    """The host's function where it has one, since LLVM folds with that."""
    precise = arithmetic(name)

    def quick(*operands: float) -> Number:
        try:
            return getattr(math, name)(*operands)
        except (OverflowError, ValueError):  # where C gives a NaN or an infinity
            return float(getattr(gmpy2.ieee(64), name)(*operands))

    formula = arithmetic(name, quick) if hasattr(math, name) else precise

    def result(types: Types, *operands: Bits) -> Bits:
        if types.result.bits >= 32:
            return formula(types, *operands)
        return same_value(Types(FLOAT, types.result), formula(Types(types.source, FLOAT), *operands))  # libm has none

    return result


def _rounding(name: str, whole: Callable[[float], int] | None) -> Formula:
    return arithmetic(name, whole and (lambda x: math.copysign(whole(x), x) if math.isfinite(x) else x))


_ROUNDINGS = {
    "floor": _rounding("rint_floor", math.floor),
    "ceil": _rounding("rint_ceil", math.ceil),
    "trunc": _rounding("rint_trunc", math.trunc),
    **dict.fromkeys(("rint", "nearbyint", "roundeven"), _rounding("rint", round)),
    "round": _rounding("rint_round", None),
}
_FUSED, _MULTIPLY = arithmetic("fma"), arithmetic("mul", lambda a, b: a * b)
_ADD, _SUBTRACT = arithmetic("add", lambda a, b: a + b), arithmetic("sub", lambda a, b: a - b)


def _unfused(types: Types, a: Bits, b: Bits, c: Bits) -> Bits:
    return _ADD(types, _MULTIPLY(types, a, b), c)


def _with_integer(function: Callable[[Number, int], Number]) -> Formula:
    """Of a float and a signed integer."""

    def formula(types: Types, a: Bits, n: Bits) -> Bits:
        own, sign = format_of(types.source), 1 << n.width - 1

        def result(bits: int, count: int) -> int:
            value = function(own.decode(bits), (count ^ sign) - sign)
            return own.encode(value) if value == value else own.open_nan(quiet=not own.is_signalling(bits))

        return compute(result, own.bits, a, n)

    return formula


_POWER = _with_integer(lambda x, n: gmpy2.ieee(256).pow(exactly(x), exactly(n)))


def _power_is_open(types: Types, a: Bits, n: Bits) -> Bits:
    """`powi` multiplies in any order, and for a negative power takes a reciprocal at any point."""
    exact = is_modest(a, types.source, types.source.precision)
    exact &= is_modest(power := _POWER(types, a, n), types.source, types.source.precision)
    return ~exact | n.sign & ~is_power_of_two(types, a) | magnitude(power).eq(0)


def exponent_of(x: Number) -> int:
    """As `frexp` has it."""
    return int(gmpy2.get_exp(exactly(x))) if x != 0 and gmpy2.is_finite(exactly(x)) else 0


def is_not_finite(types: Types, a: Bits) -> Bits:
    return may_be_in(CLASSES["nan"] | CLASSES["inf"], a, types.source)


def _exponent(types: Types, a: Bits) -> Bits:
    return of_numbers(lambda x: exponent_of(x) % (1 << types.result.bits), types.result.bits, types.source, a)


def _significand(types: Types, a: Bits) -> Bits:
    return _with_integer(scaled)(types, a, -_exponent(Types(types.source, I32), a))


def _fraction(types: Types, a: Bits) -> Bits:
    rest = magnitude(_SUBTRACT(types, a, _ROUNDINGS["trunc"](types, a)))
    return concatenate([select(may_be_in(CLASSES["inf"], a, types.source), rest.like(0), rest), a.sign])


def _to_long(name: str, rounding: Formula, *results: Type) -> Operation:
    """Out of range the result is unspecified."""
    convert, out_of_range, *_ = to_integer(signed=True)
    assert out_of_range

    def after(formula: Formula) -> Formula:
        return lambda types, a: formula(types, rounding(Types(types.source, types.source), a))

    def typing(result: Type, source: Type) -> Typing | None:
        fits = source.kind == "float" and result.scalar in results and result == source.of(result.scalar)
        return (result, source) if fits and not (name == "llround" and source.lanes) else None

    return _declared(
        name, IntrinsicSignature((0, 1), typing), 1, FloatRule(after(convert), after(out_of_range)), gives="int"
    )


def _declared(
    name: str, signature: IntrinsicSignature, arity: int, *rules: FloatRule, gives: Kind = "float"
) -> Operation:
    return Operation(
        name, Syntax.INTRINSIC, Shape.DECLARED, floatwise(*rules), arity, "float", gives, signature=signature
    )


def _with_int(
    overloads: tuple[int, int], typing: Callable[[Type, Type], Typing], scalar: bool = False
) -> IntrinsicSignature:
    """Overloaded on a float and on C's `int`, in as many lanes unless it is `scalar`."""

    def checked(value: Type, count: Type) -> Typing | None:
        return typing(value, count) if value.kind == "float" and count == (I32 if scalar else value.of(I32)) else None

    return IntrinsicSignature(overloads, checked)


def _inexact(name: str) -> FloatRule:
    return FloatRule(from_libm(name), either_signals, rounds=True, flagged=approximable)


def _uncommon(name: str, arity: int, *rules: FloatRule) -> Operation:
    """These stay calls, and are generated only on parameters: LLVM may fold one with another library than ours."""
    return Operation(name, Syntax.CALL, Shape.OWN, floatwise(*rules), arity, "float", "float")


_LDEXP = _with_int((0, 2), lambda value, count: (value, value, count))
_POWI = _with_int((0, 2), lambda value, count: (value, value, count), scalar=True)
_FREXP = _with_int((0, 1), lambda value, count: (struct(value, count), value))
_MODF = IntrinsicSignature((0,), lambda value: (struct(value, value), value) if value.kind == "float" else None)
# LLVM may fuse it or not. Where that matters the result is poison, which permits both.
_MAYBE_FUSED = FloatRule(_unfused, lambda *each: _FUSED(*each).ne(_unfused(*each)), rounds=True)

OPERATIONS = [
    *(
        alike("ftrunc" if name == "trunc" else name, Syntax.INTRINSIC, 1, FloatRule(formula))._replace(intrinsic=name)
        for name, formula in _ROUNDINGS.items()
    ),
    *(_to_long(f"l{name}", _ROUNDINGS[name], I64, I32) for name in ("rint", "round")),
    *(_to_long(f"ll{name}", _ROUNDINGS[name], I64) for name in ("rint", "round")),
    alike("fma", Syntax.INTRINSIC, 3, FloatRule(_FUSED, rounds=True)),
    alike("fmuladd", Syntax.INTRINSIC, 3, _MAYBE_FUSED),
    alike("frem", Syntax.BINARY, 2, FloatRule(from_libm("fmod"))),
    _declared("ldexp", _LDEXP, 2, FloatRule(_with_integer(scaled), rounds=True))._replace(since=17),
    _declared("frexp", _FREXP, 1, FloatRule(_significand), FloatRule(_exponent, is_not_finite))._replace(since=17),
    _declared("modf", _MODF, 1, FloatRule(_fraction), FloatRule(_ROUNDINGS["trunc"]))._replace(since=21),
    _declared("powi", _POWI, 2, FloatRule(_POWER, _power_is_open, flagged=approximable)),
    *(_uncommon(name, arity, _inexact(name)) for name, arity in TRANSCENDENTAL.items()),
    _uncommon("sincos", 1, _inexact("sin"), _inexact("cos")),
]
