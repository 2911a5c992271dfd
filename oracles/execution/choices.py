"""Frozen poison and `undef` may take any value. The solver says whether some choice of them permits what code did."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from iseldiff.model.address_space import is_made_up
from iseldiff.model.batch_memory import BatchMemory
from iseldiff.model.bits import FALSE, TRUE, Bits, Unsupported, any_of, number
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.interpreter import interpret
from iseldiff.model.ir.lanes import Lanes, permits
from iseldiff.model.ir.types import scalars
from iseldiff.model.memory import LoggedMemory
from iseldiff.model.objects import Template
from iseldiff.model.solver import solve, variable
from iseldiff.oracles.execution.expectation import Expectation, Observed, nonzero_bytes

SOLVER_EFFORT = 20_000
_UNKNOWN_ADDRESS = "address from frozen poison"


def forbids(one: Expectation, observed: Observed) -> bool:
    """For one input: whether no choice permits this. Raises `Unsupported` if that stays open."""
    return not one.allows(0, observed) and not (one.outcome.chose and _some_choice_allows(one, observed))


class _ChosenMemory(LoggedMemory):
    """The objects of one input, with values in them that may be solver terms."""

    def __init__(self, objects: BatchMemory) -> None:
        super().__init__((), lambda address: objects.load(address, 1)[0])
        self.objects = objects

    def contains(self, address: Bits, size: int, guard: Bits = TRUE, writing: bool = False) -> Bits:
        return self.objects.contains(address, size, TRUE, writing)

    def same_object(self, first: Bits, second: Bits, guard: Bits = TRUE) -> Bits:
        if first.symbolic:
            raise Unsupported(_UNKNOWN_ADDRESS)
        found = self.objects.find(0, first.at(0))
        return (second - found.start).ult(found.size + 1) if found else FALSE

    def first_byte(self, address: Bits) -> tuple[Bits, Bits]:
        return self.objects.load(address, 1)

    def store(self, address: Bits, bits: Bits, poison: Bits, guard: Bits) -> None:
        if address.symbolic or (not bits.symbolic and is_made_up(bits.at(0))):
            raise Unsupported(_UNKNOWN_ADDRESS)
        super().store(address, bits, poison, guard)

    def use_globals(self, template_in: Callable[[int], Template | None]) -> None:
        self.objects.use_globals(template_in)

    def allocate(self, size: Bits, align: int, guard: Bits) -> tuple[Bits, Bits]:
        return self.objects.allocate(size, align, TRUE)


def _some_choice_allows(one: Expectation, observed: Observed) -> bool:
    memory = _ChosenMemory(one.inputs.memory())
    outcome = interpret(one.function, one.inputs.arguments, memory, variable)
    if observed.trap:
        return solve(outcome.undefined, SOLVER_EFFORT) is not None
    differs, before = _result_differs(one.function, outcome.result, observed.result), one.before(0)
    stored = {address.at(0) for address, *_ in memory.stores}
    for start, old in before.items():
        new = observed.memory.get(start, old)
        changed = nonzero_bytes(int.from_bytes(old, "little") ^ int.from_bytes(new, "little"))
        for offset in {*changed, *(each - start for each in stored if 0 <= each - start < len(old))}:
            byte, poison = memory.load(number(64, start + offset), 1)
            differs |= ((byte ^ new[offset]) & ~poison).ne(0)
    return solve(outcome.undefined | ~differs, SOLVER_EFFORT) is not None


def _result_differs(function: Function, expected: Lanes, actual: Sequence[int]) -> Bits:
    lanes = zip(scalars(function.returns), expected, actual)
    return any_of(~permits(lane, lane.bits.like(found), scalar) for scalar, lane, found in lanes)
