"""The floating-point routines of libm and of the compiler's runtime, as rows of data for the library."""

from __future__ import annotations

from itertools import permutations, product

from iseldiff.model.bits import Bits, compute, select
from iseldiff.model.ir.float_classes import CLASSES, is_nan, is_zero, magnitude, may_be_in
from iseldiff.model.ir.floats import convert, exactly, format_of
from iseldiff.model.ir.operations.base import Meaning
from iseldiff.model.ir.operations.float_rules import (
    FloatRule,
    Formula,
    Types,
    arithmetic,
    either_signals,
    floatwise,
    of_numbers,
    rounded,
)
from iseldiff.model.ir.operations.floating import compare, same_value
from iseldiff.model.ir.operations.maths import TRANSCENDENTAL, exponent_of, from_libm, is_not_finite
from iseldiff.model.ir.types import BFLOAT, DOUBLE, FLOAT, FP128, HALF, I16, I32, I64, I128, X86_FP80, Type, struct

# The name of an operation or a meaning, the result, and the parameters. If the result is a struct, its last members
# are stored through pointers, which are further parameters.
Row = tuple[str | Meaning, Type, *tuple[Type, ...]]

_MODES = {"hf": HALF, "bf": BFLOAT, "sf": FLOAT, "df": DOUBLE, "xf": X86_FP80, "tf": FP128}
_INTEGER_MODES = {"si": I32, "di": I64, "ti": I128}

_OPERATIONS = {  # by the routine's name: the operation, and how many operands it has
    **{name: (name, 1) for name in ("sqrt", "fabs", "floor", "ceil", "rint", "nearbyint", "round", "roundeven")},
    **{"trunc": ("ftrunc", 1), "fmod": ("frem", 2), "copysign": ("copysign", 2), "fma": ("fma", 3)},
    **{f"f{end}": (f"{end}num", 2) for end in ("min", "max")},
    **{f"f{end}imum": (f"{end}imum", 2) for end in ("min", "max")},
    **{f"f{end}imum_num": (f"{end}imumnum", 2) for end in ("min", "max")},
    **{name: (name, arity) for name, arity in TRANSCENDENTAL.items()},
}


def _positive_difference(types: Types, a: Bits, b: Bits) -> Bits:
    return select(compare("ole")(types, a, b), a.like(0), arithmetic("sub")(types, a, b))


def _next_after(types: Types, a: Bits, b: Bits) -> Bits:
    own = format_of(types.source)

    def result(start: int, goal: int) -> int:
        x, y = own.decode(start), own.decode(goal)
        if x != x or y != y:
            return own.open_nan(quiet=True)
        if x == y or x == 0:
            return goal if x == y else goal & own.sign | 1
        return own.step(start, 1 if (x < y) == (x > 0) else -1)

    return compute(result, own.bits, a, b)


def _logb(types: Types, a: Bits) -> Bits:
    finite = rounded(lambda x: exponent_of(x) - 1 if x != 0 else float("-inf"), types, a)
    return select(is_not_finite(types, a), same_value(types, magnitude(a).zext(a.width)), finite)


def _log_gamma(types: Types, a: Bits) -> Bits:
    """It leaves `signgam` alone."""
    return rounded(lambda x: format_of(types.result).context.lgamma(exactly(x))[0], types, a)


_OTHERS: dict[str, tuple[Formula, int]] = {
    **{name: (from_libm(name), 1) for name in ("cbrt", "expm1", "log1p", "asinh", "acosh", "atanh", "erf", "erfc")},
    **{"tgamma": (from_libm("gamma"), 1), "hypot": (from_libm("hypot"), 2), "remainder": (arithmetic("remainder"), 2)},
    **{"fdim": (_positive_difference, 2), "nextafter": (_next_after, 2), "logb": (_logb, 1), "lgamma": (_log_gamma, 1)},
}
_ILOGB = FloatRule(  # what it gives for the other classes differs among targets
    lambda types, a: of_numbers(lambda x: (exponent_of(x) - 1) % 2**32, 32, types.source, a),
    lambda types, a: is_zero(a) | may_be_in(CLASSES["nan"] | CLASSES["inf"], a, types.source),
)


def libm(type_: Type, suffix: str) -> dict[str, Row]:
    rows: dict[str, Row] = {
        **{name: (op, type_, *[type_] * arity) for name, (op, arity) in _OPERATIONS.items()},
        **{
            name: (floatwise(FloatRule(formula, either_signals)), type_, *[type_] * arity)
            for name, (formula, arity) in _OTHERS.items()
        },
        **{name: (name, I64, type_) for name in ("lrint", "llrint", "lround", "llround")},
        **dict.fromkeys(("ldexp", "scalbn"), ("ldexp", type_, type_, I32)),
        "scalbln": ("ldexp", type_, type_, I64),
        "ilogb": (floatwise(_ILOGB), I32, type_),
        "frexp": ("frexp", struct(type_, I32), type_),
        **{name: (name, struct(type_, type_), type_) for name in ("modf", "sincos")},
    }
    return {name + suffix: row for name, row in rows.items()}


def _resizing(source: Type, result: Type) -> Meaning:
    """As in the real routines, a NaN becomes quiet and keeps the rest. LLVM counts on that to move a `half`."""

    def formula(_: Types, a: Bits) -> Bits:
        converted = compute(lambda bits: convert(bits, source, result), result.bits, a)
        return select(is_nan(a, source), converted | format_of(result).quiet_bit, converted)

    return floatwise(FloatRule(formula))


def _ordering(if_unordered: int) -> Meaning:
    def order(types: Types, a: Bits, b: Bits) -> Bits:
        return of_numbers(
            lambda x, y: (-1 if x < y else 1 if x > y else 0 if x == y else if_unordered) % 2**64,
            64,
            types.source,
            a,
            b,
        )

    return floatwise(FloatRule(order))


def _runtime() -> dict[str, Row]:
    rows: dict[str, Row] = {
        "__gnu_h2f_ieee": (_resizing(HALF, FLOAT), FLOAT, I16),
        "__gnu_f2h_ieee": (_resizing(FLOAT, HALF), I16, FLOAT),
        "__unordtf2": (floatwise(FloatRule(lambda *each: compare("uno")(*each).zext(64))), I64, FP128, FP128),
        **{f"__{name}tf2": (_ordering(1), I64, FP128, FP128) for name in ("eq", "ne", "lt", "le")},
        **{f"__{name}tf2": (_ordering(-1), I64, FP128, FP128) for name in ("gt", "ge")},
        **{f"__{name}tf3": (f"f{name}", FP128, FP128, FP128) for name in ("add", "sub", "mul", "div")},
        **{f"__powi{mode}2": ("powi", type_, type_, I32) for mode, type_ in _MODES.items()},
    }
    for (old, source), (new, result) in permutations(_MODES.items(), 2):
        change = "extend" if source.bits < result.bits else "trunc"
        rows[f"__{change}{old}{new}2"] = _resizing(source, result), result, source
    for (mode, type_), (whole, integer) in product(_MODES.items(), _INTEGER_MODES.items()):
        rows[f"__float{whole}{mode}"] = "sitofp", type_, integer
        rows[f"__floatun{whole}{mode}"] = "uitofp", type_, integer
        rows[f"__fix{mode}{whole}"] = "fptosi", integer, type_
        rows[f"__fixuns{mode}{whole}"] = "fptoui", integer, type_
    return rows


ROWS = libm(FLOAT, "f") | libm(DOUBLE, "") | libm(FP128, "f128") | _runtime()
