"""What the IR allows a function to do on its inputs, and whether what the code did is among it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from iseldiff.model.bits import FALSE, Bits, Unsupported, any_of, number
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.interpreter import Chooser, interpret
from iseldiff.model.ir.lanes import Lanes, is_nan
from iseldiff.model.ir.types import scalars
from iseldiff.model.memory import LoggedMemory
from iseldiff.oracles.execution.inputs import Inputs
from iseldiff.oracles.execution.witness import Witness, runs

SOLVER_EFFORT = 400_000


class Observed(NamedTuple):
    """What the code did on one input."""

    result: Sequence[int]
    image: bytes
    trap: str = ""


class Expectation:
    """Raises `Unsupported` if the interpreter does not understand the function."""

    def __init__(self, function: Function, inputs: Inputs, choose: Chooser = lambda width: Bits(width, 0)) -> None:
        self.function, self.inputs = function, inputs
        self.memory = inputs.memory()
        self.outcome = outcome = interpret(function, inputs.arguments, self.memory, choose)
        self.rows = [row for row in range(len(inputs.junk)) if not outcome.undefined.at(row)]  # the defined inputs

    def only(self, row: int) -> Expectation:
        return Expectation(self.function, self.inputs.only(row))

    def but(self, **changes: Any) -> Expectation:
        """On changed inputs."""
        return Expectation(self.function, self.inputs._replace(**changes))

    def witness(self, row: int) -> Witness:
        """One input, with as much of its memory as the IR reads."""
        inputs, memory = self.inputs, self.memory
        names = [each.value.name for each in self.function.parameters]
        arguments = {name: tuple(lane.bits.at(row) for lane in lanes) for name, lanes in zip(names, inputs.arguments)}
        read = [memory.offset(address.at(row) + step) for address, size in memory.reads for step in range(size)]
        return Witness(arguments, runs(inputs.images[row], read), inputs.junk[row])

    def wrong_results(self, rows: Sequence[int], actual: Sequence[list[int]]) -> set[int]:
        """`actual` has, for each lane, a number for each of `rows`."""
        wrong: set[int] = set()
        for scalar, (bits, poison), found in zip(scalars(self.function.returns), self.outcome.result, actual):
            if (expected := bits.at_each(rows)) == found:
                continue
            excused = poison.at_each(rows)
            if scalar.kind == "float":
                both_nan = is_nan(Bits(bits.width, expected)) & is_nan(Bits(bits.width, found))
                excused = (Bits(1, excused) | both_nan).at_each(range(len(rows)))
            wrong.update(row for row, a, b, free in zip(rows, expected, found, excused) if a != b and not free)
        return wrong

    def wrong_bytes(self, row: int, image: bytes) -> list[int]:
        """The offsets at which memory differs from what it should be."""
        expected = self.memory.images[row]
        if expected == image:
            return []
        difference = int.from_bytes(expected, "little") ^ int.from_bytes(image, "little")
        difference &= ~int.from_bytes(self.memory.poison.get(row, b""), "little")
        return _nonzero_bytes(difference)

    def allows(self, row: int, observed: Observed) -> bool:
        """Whether this one choice of every frozen poison permits what the code did."""
        if self.outcome.undefined.at(row):
            return True
        actual = [[number] for number in observed.result]
        return not (observed.trap or self.wrong_results([row], actual) or self.wrong_bytes(row, observed.image))

    def forbids(self, observed: Observed) -> bool:
        """For one input: whether no choice of frozen poison permits this. Raises `Unsupported` if that stays open."""
        return not self.allows(0, observed) and not (
            self.outcome.chose and some_choice_allows(self.function, self.inputs, observed)
        )


def _nonzero_bytes(value: int) -> list[int]:
    offsets = []
    while value:
        offsets.append((value.bit_length() - 1) // 8)
        value &= (1 << 8 * offsets[-1]) - 1
    return offsets[::-1]


def some_choice_allows(function: Function, one: Inputs, observed: Observed) -> bool:
    """Whether any values of the frozen poisons permit what the code did. Raises `Unsupported` if that stays open."""
    from iseldiff.model.solver import solve, variable  # slow to load, and seldom needed

    before = one.memory()

    def initial(address: Bits) -> Bits:
        if address.symbolic:
            raise Unsupported("address from frozen poison")
        return before.load(address, 1)[0]

    memory = LoggedMemory(one.buffers, initial)
    outcome = interpret(function, one.arguments, memory, variable)
    if observed.trap:
        return solve(outcome.undefined, SOLVER_EFFORT) is not None
    differs = _result_differs(function, outcome.result, observed.result)
    if any(address.symbolic for address, *_ in memory.stores):
        raise Unsupported("address from frozen poison")
    stored = {address.at(0) for address, *_ in memory.stores if memory.contains(address, 1).is_always(1)}
    changed = _nonzero_bytes(int.from_bytes(one.images[0], "little") ^ int.from_bytes(observed.image, "little"))
    differs |= FALSE if set(changed) <= set(map(before.offset, stored)) else ~FALSE
    for address in stored:
        byte, poison = memory.load(number(64, address), 1)
        differs |= ((byte ^ observed.image[before.offset(address)]) & ~poison).ne(0)
    return solve(outcome.undefined | ~differs, SOLVER_EFFORT) is not None


def _result_differs(function: Function, expected: Lanes, actual: Sequence[int]) -> Bits:
    def differs(kind: str, bits: Bits, found: int) -> Bits:
        return ~is_nan(bits) if kind == "float" and is_nan(bits.like(found)).is_always(1) else bits.ne(found)

    lanes = zip(scalars(function.returns), expected, actual)
    return any_of(differs(scalar.kind, lane.bits, found) & ~lane.poison for scalar, lane, found in lanes)
