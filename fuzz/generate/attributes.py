"""Attributes and metadata that steer a back end, and that any target may be given."""

from __future__ import annotations

from functools import partial

from iseldiff.fuzz.generate.float_modes import FloatModes
from iseldiff.fuzz.generate.options import DEBUGGING
from iseldiff.model.ir.debug_info import DEBUG_INFO
from iseldiff.model.ir.function import Function, Instruction

_FOR_ANY_CODE = (
    ('"prefer-vector-width"="128"',),
    ('"prefer-vector-width"="256"',),
    ('"prefer-vector-width"="512"',),
    ('"no-jump-tables"="true"',),
    ("noimplicitfloat",),
    ("cold",),
)
# It has 512-bit vectors split. That would also change how they are passed, so no signature may have one.
_NARROW_REGISTERS = '"prefer-vector-width"="256"', '"min-legal-vector-width"="256"'
_FOR_FAST_MATH = (
    '"no-nans-fp-math"="true"',
    '"no-infs-fp-math"="true"',
    '"no-signed-zeros-fp-math"="true"',
    '"no-trapping-math"="true"',
    '"denormal-fp-math"="preserve-sign,preserve-sign"',
)
_NONTEMPORAL, _UNPREDICTABLE = ("nontemporal", "!{i32 1}"), ("unpredictable", "!{}")


def with_hints(function: Function, builder: FloatModes) -> Function:
    choices, attributes = builder.choices, list(function.attributes)
    if choices.chance(8):
        attributes += choices.pick(_FOR_ANY_CODE)
    elif choices.chance(8) and _passes_no_more_than(256, function):
        attributes += _NARROW_REGISTERS
    if builder.fast_math and choices.chance(30):
        attributes += choices.some(_FOR_FAST_MATH, 50)
    if DEBUGGING in builder.options.operations and choices.chance(60):
        attributes.append(DEBUG_INFO)
    if choices.chance(6):
        function = function.rewrite(partial(_hinted, choices.pick((_NONTEMPORAL, _UNPREDICTABLE))))
    return function._replace(attributes=tuple(attributes))


def _passes_no_more_than(bits: int, function: Function) -> bool:
    types = function.returns, *function.returns.members, *(each.value.type for each in function.parameters)
    return all(each.total_bits <= bits and each.lanes <= 32 for each in types)


def _hinted(hint: tuple[str, str], instruction: Instruction) -> tuple[Instruction]:
    suited = ("load", "store") if hint == _NONTEMPORAL else ("select", "switch", "br")
    takes_it = instruction.op in suited and instruction.operands and not instruction.ordering
    return (instruction._replace(metadata=(hint,)) if takes_it else instruction,)
