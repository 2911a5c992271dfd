"""Intrinsics that copy memory, mark lifetimes or tell the optimizer something. They stay calls, with attributes."""

from __future__ import annotations

from collections.abc import Iterator

from iseldiff.model.address_space import MAX_OBJECT_SIZE
from iseldiff.model.bits import TRUE, Bits, Unsupported, any_of, select
from iseldiff.model.ir.function import Instruction
from iseldiff.model.ir.lanes import Lane, Lanes, poison
from iseldiff.model.ir.operations.base import Environment, Meaning, Operation, Shape, Syntax, lanewise


def lengths(machine: Environment, length: Lane, *pointers: Lane, writing: bool) -> Iterator[tuple[int, Bits]]:
    """Each length that some input has, with the inputs for which the access is defined. The first pointer may write."""
    sizes = length.bits.zext(64)
    bad = length.poison | ~sizes.ult(MAX_OBJECT_SIZE + 1) | any_of(each.poison for each in pointers) & sizes.ne(0)
    if sizes.symbolic or bad.symbolic or machine.guard.symbolic:
        raise Unsupported("unknown length in the solver")
    machine.undefined_if(bad)
    guard = machine.guard & ~bad
    for size in set(select(guard, sizes, Bits(64, 0)).numbers):
        if size and not (here := guard & sizes.eq(size)).is_always(0):
            inside = [
                machine.memory.contains(each.bits, size, here, writing and each is pointers[0]) for each in pointers
            ]
            outside = any_of(~each for each in inside)
            machine.undefined_if(here & outside)
            if not (valid := here & ~outside).is_always(0):
                yield size, valid


def fill(machine: Environment, _: Instruction, operands: list[Lanes]) -> Lanes:
    [pointer], [byte], [length] = operands[:3]
    for size, valid in lengths(machine, length, pointer, writing=True):
        ones = int.from_bytes(b"\x01" * size, "little")
        machine.memory.store(pointer.bits, byte.bits.zext(8).zext(8 * size) * ones, byte.poison.sext(8 * size), valid)
    return []


def copying(may_overlap: bool) -> Meaning:
    def meaning(machine: Environment, _: Instruction, operands: list[Lanes]) -> Lanes:
        [to], [source], [length] = operands[:3]
        for size, valid in lengths(machine, length, to, source, writing=True):
            if not may_overlap:
                machine.undefined_if(valid & to.bits.ne(source.bits) & abs(to.bits - source.bits).ult(size))
            machine.memory.store(to.bits, *machine.memory.load(source.bits, size, valid), valid)
        return []

    return meaning


def _lifetime(live: bool) -> Meaning:
    def meaning(machine: Environment, _: Instruction, operands: list[Lanes]) -> Lanes:
        machine.memory.set_live(operands[-1][0].bits, machine.guard, live)  # before LLVM 22 a size came first
        return []

    return meaning


def _assume(machine: Environment, _: Instruction, operands: list[Lanes]) -> Lanes:
    [[condition]] = operands
    machine.undefined_if(condition.poison | ~condition.bits)
    return []


def _trap(machine: Environment, *_: object) -> Lanes:
    machine.undefined_if(TRUE)  # such an input is left out
    return []


def _save_stack(machine: Environment, instruction: Instruction, _: list[Lanes]) -> Lanes:
    """The stack pointer is nobody's to look at. So it is poison, whose bits say how many allocas there are."""
    return [Lane(Bits(64, len(machine.allocas)), TRUE)]


def _restore_stack(machine: Environment, _: Instruction, operands: list[Lanes]) -> Lanes:
    [[saved]] = operands
    machine.undefined_if(~saved.poison)
    for number, address in enumerate(machine.allocas):
        machine.memory.set_live(address, machine.guard & saved.bits.ult(number + 1), live=False)
    return []


_MEANINGS: dict[str, Meaning] = {
    **dict.fromkeys(("memset", "memset.inline"), fill),
    **dict.fromkeys(("memcpy", "memcpy.inline"), copying(may_overlap=False)),
    "memmove": copying(may_overlap=True),
    "lifetime.start": _lifetime(live=True),
    "lifetime.end": _lifetime(live=False),
    "stacksave": _save_stack,
    "stackrestore": _restore_stack,
    "assume": _assume,
    **dict.fromkeys(("trap", "debugtrap", "ubsantrap"), _trap),
    **dict.fromkeys(("donothing", "sideeffect", "prefetch", "fake.use", "invariant.end"), lambda *_: []),
    "experimental.noalias.scope.decl": lambda *_: [],  # the aliasing check sees it
    **dict.fromkeys(("expect", "expect.with.probability", "threadlocal.address"), lambda _, __, operands: operands[0]),
    # The answer is LLVM's to choose.
    **dict.fromkeys(("is.constant", "objectsize"), lambda _, instruction, __: poison(instruction.type)),
    "ptrmask": lanewise(lambda address, mask: address & mask),
}
OPERATIONS = [Operation(name, Syntax.CALL, Shape.OWN, meaning) for name, meaning in _MEANINGS.items()]
