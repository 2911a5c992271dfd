"""Atomic operations, as one thread sees them."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from iseldiff.model.bits import Bits, Unsupported, select
from iseldiff.model.ir.function import Instruction, Local
from iseldiff.model.ir.lanes import Lanes, merge
from iseldiff.model.ir.operations.base import Environment, Operation, Shape, Syntax, lanewise
from iseldiff.model.ir.operations.pointers import load, store
from iseldiff.model.ir.types import I1, Kind, Type


class Update(NamedTuple):
    """One kind of `atomicrmw`."""

    new: str | Callable[[Bits, Bits], Bits] | None  # from what is there and the operand: by the table, or by a function
    kinds: tuple[Kind, ...] = ("int",)
    since: int = 0


READ_MODIFY_WRITE = {
    "xchg": Update(None, ("int", "float")),
    **{name: Update(name) for name in ("add", "sub", "and", "or", "xor", "umax", "umin")},
    **{name: Update(f"s{name}") for name in ("max", "min")},
    "nand": Update(lambda old, value: ~(old & value)),
    "uinc_wrap": Update(lambda old, limit: select(old.ult(limit), old + 1, old.like(0)), since=16),
    "udec_wrap": Update(lambda old, limit: select(old.eq(0) | limit.ult(old), limit, old - 1), since=16),
    "usub_cond": Update(lambda old, value: select(old.ult(value), old, old - value), since=20),
    "usub_sat": Update("usub.sat", since=20),
    **{name: Update(name, ("float",)) for name in ("fadd", "fsub")},
    **{f"f{name}": Update(f"{name}num", ("float",), 15) for name in ("max", "min")},
    **{f"f{name}": Update(name, ("float",), 21) for name in ("maximum", "minimum")},
    **{f"f{name}": Update(name, ("float",), 23) for name in ("maximumnum", "minimumnum")},
}


def _apply(machine: Environment, op: str, type_: Type, result: Type, *operands: Lanes, predicate: str = "") -> Lanes:
    instruction = Instruction(op, Local(result, ""), (Local(type_, ""),) * len(operands), predicate=predicate)
    return machine.evaluate(instruction, list(operands))


def _read_modify_write(machine: Environment, instruction: Instruction, operands: list[Lanes]) -> Lanes:
    [pointer], new = operands
    if not (update := READ_MODIFY_WRITE.get(instruction.predicate)):
        raise Unsupported(f"atomicrmw {instruction.predicate}")
    type_ = instruction.type
    old = load(machine, pointer, type_, instruction.align)
    if isinstance(update.new, str):
        new = _apply(machine, update.new, type_, type_, old, new)
    elif update.new:
        new = lanewise(update.new)(machine, instruction, [old, new])
    store(machine, pointer, new, type_, instruction.align)
    return old


def _compare_and_exchange(machine: Environment, instruction: Instruction, operands: list[Lanes]) -> Lanes:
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
