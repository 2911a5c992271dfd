"""The types of an intrinsic that has none of the common shapes.

    Signature((0, 2), lambda value, exponent: (value, value, exponent) if value.lanes == exponent.lanes else None)

is that of `ldexp`: its name spells the types at places 0 and 2 of (result, first operand, second operand).
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from iseldiff.model.ir.function import Constant, Instruction, Value
from iseldiff.model.ir.types import Type


class Immediate(NamedTuple):
    """An operand that must be a constant, or metadata."""

    values: tuple[Value, ...]  # those that may be generated


def immediate(type_: Type, numbers: Sequence[int]) -> Immediate:
    return Immediate(tuple(Constant(type_, number % (1 << type_.bits)) for number in numbers))


Typing = tuple[Type, *tuple[Type | Immediate, ...]]  # the result, and then the operands


class IntrinsicSignature(NamedTuple):
    # Places count the result, or each member of a struct that is the result, and then the operands.
    overloads: tuple[int, ...]
    typing: Callable[..., Typing | None]  # from the types at those places; None if they do not go together
    immediates: tuple[int, ...] = ()  # the positions, among the operands, for which `typing` gives an `Immediate`

    def overloaded_types(self, instruction: Instruction) -> list[Type]:
        places = (*results_of(instruction.type), *(operand.type for operand in instruction.operands))
        return [places[at] for at in self.overloads]

    def admits(self, instruction: Instruction) -> bool:
        if not (typing := self.typing(*self.overloaded_types(instruction))):
            return False
        return instruction.type == typing[0] and all(
            operand in wanted.values if isinstance(wanted, Immediate) else operand.type == wanted
            for operand, wanted in zip(instruction.operands, typing[1:])
        )


def results_of(type_: Type) -> tuple[Type, ...]:
    return type_.members if type_.kind == "struct" else (type_,)
