"""Atomic operations, as one thread sees them."""

from __future__ import annotations

from iseldiff.model.bits import Unsupported
from iseldiff.model.ir.function import Instruction, Local
from iseldiff.model.ir.lanes import Lanes, merge
from iseldiff.model.ir.operations.base import Machine, Operation, Shape, Syntax
from iseldiff.model.ir.operations.pointers import load, store
from iseldiff.model.ir.types import I1, Type

# The operation of the table that each kind of `atomicrmw` applies.
READ_MODIFY_WRITE = {
    **{name: name for name in ("add", "sub", "and", "or", "xor", "umax", "umin", "fadd", "fsub")},
    **{"max": "smax", "min": "smin", "fmax": "maxnum", "fmin": "minnum", "usub_sat": "usub.sat"},
}


def _apply(machine: Machine, op: str, type_: Type, result: Type, *operands: Lanes, predicate: str = "") -> Lanes:
    instruction = Instruction(op, Local(result, ""), (Local(type_, ""),) * len(operands), predicate=predicate)
    return machine.evaluate(instruction, list(operands))


def _read_modify_write(machine: Machine, instruction: Instruction, operands: list[Lanes]) -> Lanes:
    [pointer], new = operands
    type_, kind = instruction.type, instruction.predicate
    old = load(machine, pointer, type_, instruction.align)
    if kind == "nand":
        new = [lane._replace(bits=~lane.bits) for lane in _apply(machine, "and", type_, type_, old, new)]
    elif kind in READ_MODIFY_WRITE:
        new = _apply(machine, READ_MODIFY_WRITE[kind], type_, type_, old, new)
    elif kind != "xchg":
        raise Unsupported(f"atomicrmw {kind}")
    store(machine, pointer, new, type_, instruction.align)
    return old


def _compare_and_exchange(machine: Machine, instruction: Instruction, operands: list[Lanes]) -> Lanes:
    """A weak one may fail for no reason, but in one thread neither the host nor the emulator makes it."""
    [pointer], expected, new = operands
    type_ = instruction.operands[1].type
    old = load(machine, pointer, type_, instruction.align)
    [same] = _apply(machine, "icmp", type_, I1, old, expected, predicate="eq")
    machine.undefined_if(same.poison)
    store(machine, pointer, merge(same.bits, new, old), type_, instruction.align)
    return [*old, same]


OPERATIONS = [
    Operation("atomicrmw", Syntax.TYPED, Shape.OWN, _read_modify_write, flags=("volatile",)),
    Operation("cmpxchg", Syntax.TYPED, Shape.OWN, _compare_and_exchange, 3, flags=("volatile", "weak")),
    Operation("fence", Syntax.TYPED, Shape.OWN, lambda *_: [], 0),
]
