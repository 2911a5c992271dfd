"""Intrinsics that the x86 back end makes for itself. Numba hands them on, since it shows IR that has been compiled."""

from __future__ import annotations

from iseldiff.model.bits import Unsupported
from iseldiff.model.ir.function import Instruction, Local
from iseldiff.model.ir.lanes import Lane, Lanes
from iseldiff.model.ir.operations.base import Environment, Meaning, Operation, Shape, Syntax
from iseldiff.model.ir.types import store_size

_EQUAL, _NOT_EQUAL, _SIGN, _NO_SIGN = 4, 5, 8, 9  # condition codes


def _atomic_with_condition(op: str) -> Meaning:
    """An `atomicrmw` that gives a flag of the new value."""

    def meaning(machine: Environment, instruction: Instruction, operands: list[Lanes]) -> Lanes:
        type_, code = instruction.operands[1].type, operands[2][0].bits.at(0)
        if code not in (_EQUAL, _NOT_EQUAL, _SIGN, _NO_SIGN):
            raise Unsupported(instruction.op)
        update = Instruction(
            "atomicrmw", Local(type_, ""), instruction.operands[:2], predicate=op, align=store_size(type_)
        )
        old = machine.evaluate(update, operands[:2])
        [new] = machine.evaluate(Instruction(op, update.result, instruction.operands[1:2] * 2), [old, operands[1]])
        flag = new.bits.eq(0) if code in (_EQUAL, _NOT_EQUAL) else new.bits.sign
        return [Lane((flag ^ code % 2).zext(8), new.poison)]

    return meaning


OPERATIONS = [
    Operation(f"x86.atomic.{op}.cc", Syntax.CALL, Shape.OWN, _atomic_with_condition(op))
    for op in ("add", "sub", "and", "or", "xor")
]
