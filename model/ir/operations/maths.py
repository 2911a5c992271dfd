"""Roundings, fused multiplication and the functions of libm."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction

from iseldiff.model.bits import Bits
from iseldiff.model.ir.floats import decode, encode
from iseldiff.model.ir.operations.base import Operation, Shape, Syntax, lanewise
from iseldiff.model.ir.operations.floating import arithmetic

_ROUNDINGS: dict[str, Callable[[float], int]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "trunc": math.trunc,
    "rint": round,
    "nearbyint": round,
    "roundeven": round,
    "round": lambda x: math.floor(abs(Fraction(x)) + Fraction(1, 2)),
}
# No two libraries agree on these to the last bit. Compiled code gets the very same function when it calls one.
TRANSCENDENTAL = {
    **dict.fromkeys(("sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh"), 1),
    **dict.fromkeys(("exp", "exp2", "log", "log2", "log10"), 1),
    **dict.fromkeys(("pow", "atan2"), 2),
}


def from_libm(name: str) -> Callable[..., Bits]:
    """Python raises an error where C gives a NaN or an infinity."""
    function = getattr(math, name)

    def total(*operands: float) -> float:
        try:
            return float(function(*operands))
        except OverflowError:
            is_odd = name == "sinh" or (name == "pow" and operands[1] % 2 == 1)
            return math.copysign(math.inf, operands[0]) if is_odd else math.inf
        except ValueError:
            if name == "pow" and not operands[0]:
                return math.copysign(math.inf, operands[0]) if operands[1] % 2 == 1 else math.inf
            return -math.inf if name.startswith("log") and operands[0] == -(name == "log1p") else math.nan

    return arithmetic(total)


def _rounding(to_integer: Callable[[float], int]) -> Callable[..., Bits]:
    return arithmetic(lambda x: math.copysign(to_integer(x), x) if math.isfinite(x) else x)


def _fused(width: int, a: float, b: float, c: float) -> float:
    if not (math.isfinite(a) and math.isfinite(b) and a and b):
        return a * b + c
    if not math.isfinite(c):
        return c
    exact = Fraction(a) * Fraction(b) + Fraction(c)
    try:
        nearest = float(exact)
    except OverflowError:
        return math.inf if exact > 0 else -math.inf
    if width == 32 and nearest != exact and not encode(nearest, 64) % 2:
        # Of its two neighbours, the odd one rounds a second time as the exact value would.
        return math.nextafter(nearest, math.inf if exact > nearest else -math.inf)
    return nearest


def _rounded_once(*operands: Bits) -> Bits:
    return arithmetic(lambda a, b, c: _fused(operands[0].width, a, b, c))(*operands)


def _rounded_twice(*operands: Bits) -> Bits:
    width = operands[0].width
    return arithmetic(lambda a, b, c: decode(encode(a * b, width), width) + c)(*operands)


def _intrinsic(name: str, arity: int, result: Callable[..., Bits], syntax: Syntax = Syntax.INTRINSIC) -> Operation:
    own = "ftrunc" if name == "trunc" else name
    return Operation(own, syntax, Shape.SAME, lanewise(result), arity, "float", "float", intrinsic=name)


# LLVM may fuse it or not. Where that matters the result is poison, which permits both.
_MAYBE_FUSED = lanewise(_rounded_twice, poison_if=lambda *abc: _rounded_once(*abc).ne(_rounded_twice(*abc)))

OPERATIONS = [
    *(_intrinsic(name, 1, _rounding(to_integer)) for name, to_integer in _ROUNDINGS.items()),
    _intrinsic("fma", 3, _rounded_once),
    _intrinsic("fmuladd", 3, _rounded_twice)._replace(meaning=_MAYBE_FUSED),
    _intrinsic("frem", 2, from_libm("fmod"), Syntax.BINARY),
    # These stay calls, and are not generated: LLVM may fold one with another library than ours.
    *(
        _intrinsic(name, arity, from_libm(name), Syntax.CALL)._replace(shape=Shape.OWN)
        for name, arity in TRANSCENDENTAL.items()
    ),
]
