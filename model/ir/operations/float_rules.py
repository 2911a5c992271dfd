"""From a rule for one lane to the meaning of a floating-point operation, under any fast-math flags.

Where LLVM may give one of several numbers, the result is poison, which permits them all. Two choices are too common
for that, and are tracked: the sign and payload of a NaN, and the sign of a zero.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from iseldiff.model.bits import FALSE, TRUE, Bits, any_of, compute, concatenate
from iseldiff.model.ir.float_classes import CLASSES, is_noncanonical, is_signalling, is_zero, magnitude, may_be_in
from iseldiff.model.ir.floats import Number, exactly, format_of
from iseldiff.model.ir.function import Instruction, Value
from iseldiff.model.ir.lanes import Lane, Lanes, free_sign, true_poison, with_free_sign
from iseldiff.model.ir.operations.base import Environment, Meaning
from iseldiff.model.ir.operations.signatures import results_of
from iseldiff.model.ir.types import Type, scalars

FAST_MATH = ("nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc")
REWRITING = frozenset(("contract", "reassoc"))

Flags = frozenset[str]

_FLUSH = "flush"  # subnormals may count as zero
_RULED_OUT = {"nnan": CLASSES["nan"], "ninf": CLASSES["inf"], _FLUSH: CLASSES["sub"]}
# The attributes that set flags on a whole function.
_ATTRIBUTES = {
    '"no-nans-fp-math"="true"': ("nnan",),
    '"no-infs-fp-math"="true"': ("ninf",),
    '"no-signed-zeros-fp-math"="true"': ("nsz",),
    '"approx-func-fp-math"="true"': ("afn",),
    '"unsafe-fp-math"="true"': FAST_MATH,
    r'"denormal-fp-math(-f32)?"="(?!ieee(,ieee)?").*|denormal_fpenv.*': (_FLUSH,),
}


class Types(NamedTuple):
    """Of the lanes."""

    source: Type  # the first operand
    result: Type


Formula = Callable[..., Bits]  # of the `Types`, and then one lane of each operand


class FloatRule(NamedTuple):
    result: Formula
    poison_if: Formula | None = None
    frees_sign_if: Formula | None = None  # the result is then a zero of either sign
    rounds: bool = False  # whether `reassoc` and `contract` can change the result
    flagged: Callable[..., Bits] | None = None  # from the flags and as a `Formula`: when they leave the result open


def approximable(flags: Flags, *_: object) -> Bits:
    return TRUE if "afn" in flags else FALSE


def either_signals(types: Types, *operands: Bits) -> Bits:
    """For what may give a number despite a NaN, as `pow` may: a signalling one need not count as a quiet one."""
    return any_of(is_signalling(each, types.source) for each in operands) if len(operands) == 2 else FALSE


def arithmetic(name: str, quick: Callable[..., Number] | None = None) -> Formula:
    """MPFR's function of this name, or a quicker one for operands that fit a double.

    A double has more than twice the precision of any narrower format, so rounding the result of one of the five basic
    operations a second time does no harm.
    """

    def formula(types: Types, *operands: Bits) -> Bits:
        if quick and types.source.bits <= 64:
            return rounded(quick, types, *operands)
        function = getattr(format_of(types.result).context, name)
        return rounded(lambda *numbers: function(*map(exactly, numbers)), types, *operands)

    return formula


def rounded(function: Callable[..., Number], types: Types, *operands: Bits) -> Bits:
    """A function of numbers. LLVM may pass a signalling NaN on as it is, or quiet it."""
    source, to = format_of(types.source), format_of(types.result)
    decode, encode = source.decode, to.encode

    def result(*patterns: int) -> int:
        if (value := function(*map(decode, patterns))) == value:
            return encode(value)
        return to.open_nan(quiet=not any(map(source.is_signalling, patterns)))

    return compute(result, to.bits, *operands)


def of_numbers(function: Callable[..., int], width: int, type_: Type, *operands: Bits) -> Bits:
    decode = format_of(type_).decode
    return compute(lambda *patterns: function(*map(decode, patterns)), width, *operands)


def is_modest(bits: Bits, type_: Type, precision: int) -> Bits:
    """Whether it is a fixed-point number so short that sums of 16 products of two such are exact in any order."""
    own, fraction = format_of(type_), 1 << precision // 12
    limit = own.encode((1 << precision // 2 - 2) // fraction)

    def test(size: int) -> int:
        return int(size <= limit and own.is_finite(size) and fraction % own.decode(size).as_integer_ratio()[1] == 0)

    return compute(test, 1, magnitude(bits))


@lru_cache(1024)
def flags_of(own: tuple[str, ...], attributes: tuple[str, ...]) -> Flags:
    """From the flags of an instruction and the attributes of its function."""
    implied = (flags for pattern, flags in _ATTRIBUTES.items() if any(re.fullmatch(pattern, at) for at in attributes))
    return frozenset(FAST_MATH if "fast" in own else set(own) & set(FAST_MATH)).union(*implied)


def _is_ruled_out(flags: Flags, values: Iterable[tuple[Bits, Type]]) -> Bits:
    classes = sum(_RULED_OUT.get(flag, 0) for flag in flags)
    return any_of(may_be_in(classes, bits, type_) for bits, type_ in values if classes and type_.kind == "float")


def hold_to_flags(
    machine: Environment, instruction: Instruction, look_up: Callable[[Sequence[Value]], list[Lanes]], result: Lanes
) -> Lanes:
    """What the flags say of any instruction. For a `select`, a `phi` or a call that is all that they say."""
    flags = flags_of(instruction.flags, machine.function.attributes)
    if not flags or instruction.op == "load":
        return result
    values = instruction.operands[1:] if instruction.op == "select" else instruction.arguments
    given = [(lanes, value.type) for lanes, value in zip(look_up(values), values) if value.type.kind == "float"]
    held = []
    for at, (lane, type_) in enumerate(zip(result, scalars(instruction.type))):
        if type_.kind == "float":
            own = [(each.bits, kind) for lanes, kind in given for each in (lanes[at : at + 1] if kind.lanes else lanes)]
            lane = lane.poisoned(_is_ruled_out(flags, [(lane.bits, type_), *own]))
            lane = with_free_sign(lane, is_zero(lane.bits)) if "nsz" in flags else lane
        held.append(lane)
    return held


def floatwise(*rules: FloatRule) -> Meaning:
    """One rule for the result, or for each member of it."""

    def meaning(machine: Environment, instruction: Instruction, operands: list[Lanes]) -> Lanes:
        flags, count = flags_of(instruction.flags, machine.function.attributes), len(operands[0])
        given = [each.type.scalar for each in instruction.operands]
        rows = list(zip(*[operand if len(operand) == count else operand * count for operand in operands]))
        return [
            _lane(rule, Types(given[0], result.scalar), given, flags, lanes)
            for rule, result in zip(rules, results_of(instruction.type))
            for lanes in rows
        ]

    return meaning


def _lane(rule: FloatRule, types: Types, given: Sequence[Type], flags: Flags, lanes: Sequence[Lane]) -> Lane:
    values = [lane.bits for lane in lanes]
    bits, poison = rule.result(types, *values), any_of(map(true_poison, lanes))
    if rule.poison_if:
        poison |= rule.poison_if(types, *values)
    free = rule.frees_sign_if(types, *values) if rule.frees_sign_if else FALSE
    signs = list(map(free_sign, lanes))
    if types.source.bits == 80:
        poison |= any_of(is_noncanonical(*each) for each in zip(values, given) if each[1].kind == "float")
    if flags:
        floats = [each for each in (*zip(values, given), (bits, types.result)) if each[1].kind == "float"]
        poison |= _is_ruled_out(flags, floats)
        if rule.flagged:
            poison |= rule.flagged(flags, types, *values)
        if is_rewritable := rule.rounds and bool(flags & REWRITING):
            precision = min(type_.precision for _, type_ in floats)
            poison |= any_of(~is_modest(*each, precision) for each in floats)
        if "nsz" in flags:
            signs = [is_zero(value) if type_.kind == "float" else FALSE for value, type_ in zip(values, given)]
        if (is_rewritable or "nsz" in flags) and types.result.kind == "float":
            free = is_zero(bits)
    if any(each is not FALSE for each in signs):
        differs = _depends_on_signs(rule, types, values, signs, bits)
        zero = is_zero(bits) if types.result.kind == "float" else FALSE
        poison, free = poison | differs & ~zero, free | differs & zero
    return with_free_sign(Lane(bits, poison), free)


def _depends_on_signs(rule: FloatRule, types: Types, values: Sequence[Bits], signs: Sequence[Bits], bits: Bits) -> Bits:
    """Whether another choice of the free signs gives another result. No such choice turns a zero into a number."""
    options = [
        [value] if free.is_always(0) else [value, concatenate([magnitude(value), value.sign ^ free])]
        for value, free in zip(values, signs)
    ]
    others = list(islice(product(*options), 1, None))
    freed = (rule.frees_sign_if(types, *other) for other in others) if rule.frees_sign_if else ()
    return any_of((*freed, *(rule.result(types, *other).ne(bits) for other in others)))
