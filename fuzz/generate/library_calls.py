"""Makers for the intrinsics that stay calls in the model: the functions of libm, and hints."""

from __future__ import annotations

from functools import partial

from iseldiff.fuzz.generate.expressions import MAX_PARAMETERS, Expressions, Maker
from iseldiff.model.ir.function import Value, constant
from iseldiff.model.ir.operations.maths import TRANSCENDENTAL
from iseldiff.model.ir.printer import mangle
from iseldiff.model.ir.types import I8, I32, VOID, Type, struct

_SINCE = {
    "exp10": 18,
    **dict.fromkeys(("tan", "asin", "acos", "atan", "sinh", "cosh", "tanh"), 19),
    **dict.fromkeys(("atan2", "sincos"), 20),
}
_MOST_LANES = 8  # each is a call


def call_makers(builder: Expressions) -> dict[str, Maker]:
    """None for a function under `strictfp`, whose calls would all have to say so."""
    makers = {"libm": _libm, "prefetching": _prefetching}
    return {} if builder.is_strict else {name: partial(make, builder) for name, make in makers.items()}


def _libm(builder: Expressions, type_: Type, _: int) -> Value | None:
    """Of parameters alone: of a constant, LLVM might take the result from another library than ours."""
    if type_.kind != "float" or type_.lanes > _MOST_LANES or len(builder.parameters) >= MAX_PARAMETERS:
        return None
    choices = builder.choices
    name = choices.pick([each for each in (*TRANSCENDENTAL, "sincos") if _SINCE.get(each, 0) <= builder.options.llvm])
    known = [each.value for each in builder.parameters if each.value.type == type_]
    operands = [
        choices.pick(known) if known and choices.chance(70) else builder.parameter(type_)
        for _ in range(TRANSCENDENTAL.get(name, 1))
    ]
    if name != "sincos":
        return builder.intrinsic(f"llvm.{name}.{mangle(type_)}", type_, *operands)
    pair = builder.intrinsic(f"llvm.{name}.{mangle(type_)}", struct(type_, type_), *operands)
    return builder.emit("extractvalue", type_, [pair], indices=(choices.below(2),))


def _prefetching(builder: Expressions, type_: Type, size: int) -> Value:
    choices, (pointer, _) = builder.choices, builder.address(I8, 0)
    writes, locality, is_data = (constant(I32, each) for each in (choices.below(2), choices.below(4), 1))
    builder.intrinsic("llvm.prefetch.p0", VOID, pointer, writes, locality, is_data)
    return builder.value(type_, size)
