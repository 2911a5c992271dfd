"""Functions made of the idioms that back ends look for, on the types that front ends emit. Many miss them narrowly."""

from __future__ import annotations

from iseldiff.fuzz.generate.attributes import with_hints
from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.float_modes import maybe_constrained
from iseldiff.fuzz.generate.idioms.composer import Composer
from iseldiff.fuzz.generate.idioms.from_rules import rule_tables
from iseldiff.fuzz.generate.idioms.scope import COMMON_FLOATS
from iseldiff.fuzz.generate.idioms.tables import IDIOMS
from iseldiff.fuzz.generate.near_miss import near_miss
from iseldiff.fuzz.generate.options import CONSTRAINED, FAST_MATH, GeneratorOptions, draw_type, vary
from iseldiff.fuzz.generate.wide import wide_function
from iseldiff.model.ir.abi import fits_a_register
from iseldiff.model.ir.edits import tidy
from iseldiff.model.ir.function import Function, Value
from iseldiff.model.ir.printer import without_unused
from iseldiff.model.ir.types import (
    DOUBLE,
    FLOAT,
    FP128,
    I1,
    I8,
    I16,
    I32,
    I64,
    I128,
    X86_FP80,
    Type,
    vector,
)

# For the operands that are drawn at random.
NEIGHBOURS = ("arithmetic", "logic", "shifts", "casts", "conditions", "extremes", "fadd", "fmul", "fneg", "fabs")
_KINDS = (*["integer"] * 15, *["float"] * 5, *["integers"] * 21, *["floats"] * 7, "rare", "rare")
_INTEGERS = (*[I32, I64] * 5, *[I8, I16] * 2, I128, I128)
_ODD_TYPES = (*["odd"] * 6, "odd-vector", "odd-vector", "odd-vector", "wide")
_VECTOR_BITS = (*[128] * 7, *[256] * 4, 64, 64, 64, 512, 512, 32, 32)


def ordinary_type(choices: Choices, options: GeneratorOptions) -> Type:
    match choices.pick(_KINDS):
        case "integer":
            return choices.pick(_INTEGERS)
        case "float":
            return choices.pick((*COMMON_FLOATS, X86_FP80 if options.target == "x86_64" else FP128))
        case "rare":  # NEON has vectors of one lane
            return choices.pick((I1, vector(1, I64), vector(1, DOUBLE), *(vector(2 << each, I1) for each in range(5))))
        case kind:
            lane = choices.pick((I32, I16, I8, I64, I32) if kind == "integers" else COMMON_FLOATS)
            return vector(min(max(choices.pick(_VECTOR_BITS) // lane.bits, 2), choices.pick((32, 32, 64))), lane)


def options_for(type_: Type, choices: Choices, options: GeneratorOptions) -> GeneratorOptions:
    """Of a builder whose idioms are on this type."""
    modes = [FAST_MATH] * choices.chance(50) + [CONSTRAINED] * (type_.scalar in (FLOAT, DOUBLE) and choices.chance(8))
    return options._replace(types=(type_.text,), operations=(*(options.operations or NEIGHBOURS), *modes))


def idiom_function(choices: Choices, options: GeneratorOptions) -> Function:
    type_ = draw_type(choices, options) if options.types else ordinary_type(choices, options)
    builder = Composer(choices, options_for(type_, choices, options))
    value = builder.idiom(rule_tables(), type_) if choices.chance(10) else None
    value = value or builder.idiom(IDIOMS, type_) or builder.value(type_, 2)
    while builder.size < builder.room and choices.chance(50):
        value = builder.used(value)
    return completed(builder, value, choices.pick((0, 0, 0, 1, 1, 1, 1, 2)))


def odd_idiom_function(choices: Choices, options: GeneratorOptions) -> Function:
    """A guard that suits widths and counts of lanes which are powers of two may be wrong for others."""
    few = options.instructions[0], max(options.instructions[0], options.instructions[1] // 3)
    return idiom_function(choices, options._replace(types=options.types or _ODD_TYPES, instructions=few))


def completed(builder: Composer, value: Value, near_misses: int = 0) -> Function:
    """The function that returns or stores the value."""
    choices, options = builder.choices, builder.options
    is_needless = value in builder.stored and choices.chance(80)
    is_returned = not is_needless and choices.chance(90 if fits_a_register(value.type) else 25)
    if not is_needless and not is_returned:
        builder.results.append(value)
    builder.store_results()
    function = builder.finish(value if is_returned else None)
    for _ in range(near_misses):
        function = near_miss(function, choices, options)
    function = without_waste(function)._replace(
        attributes=choices.pick((("optsize",), ("minsize", "optsize"))) if choices.chance(12) else ()
    )
    if is_returned and value.type in (I1, I8, I16) and choices.chance(30):
        function = function._replace(return_attributes=(choices.pick(("zeroext", "signext")[: value.type.bits]),))
    return maybe_constrained(function, choices) if builder.is_strict else with_hints(function, builder)


def ordinary_function(choices: Choices, options: GeneratorOptions) -> Function:
    """Idioms, or now and then a random tree on the same types."""
    if choices.chance(80):
        return idiom_function(choices, options)
    types = options.types or ("native", *(ordinary_type(choices, options).text for _ in range(2)))
    return wide_function(choices, vary(options._replace(types=types), choices))


def without_waste(function: Function) -> Function:
    function = without_unused(tidy(function))
    used = {operand for each in function.instructions() for operand in each.operands}
    return function._replace(parameters=tuple(each for each in function.parameters if each.value in used))
