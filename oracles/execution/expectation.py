"""What the IR allows a function to do on its inputs, and whether what the code did is among it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from iseldiff.model.bits import FALSE, Bits, Unsupported, any_of, number
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.interpreter import Chooser, interpret
from iseldiff.model.ir.lanes import Lanes, is_nan
from iseldiff.model.ir.types import scalars
from iseldiff.model.memory import LoggedMemory
from iseldiff.oracles.execution.inputs import Inputs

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

    def wrong_results(self, rows: Sequence[int], actual: Sequence[Bits]) -> set[int]:
        """`actual` is a batch over `rows`."""
        wrong: set[int] = set()
        for scalar, (bits, poison), found in zip(scalars(self.function.returns), self.outcome.result, actual):
            if len(rows) == len(self.inputs.junk) and bits.data == found.data:
                continue
            differing = [
                (at, row) for at, row in enumerate(rows) if bits.at(row) != found.at(at) and not poison.at(row)
            ]
            if differing and scalar.kind == "float":
                expected_nan, found_nan = is_nan(bits), is_nan(found)
                differing = [(at, row) for at, row in differing if not (expected_nan.at(row) and found_nan.at(at))]
            wrong.update(row for _, row in differing)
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
        actual = [Bits(lane.bits.width, value) for lane, value in zip(self.outcome.result, observed.result)]
        return not (observed.trap or self.wrong_results([row], actual) or self.wrong_bytes(row, observed.image))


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
