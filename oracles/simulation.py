"""Run machine IR by its meaning, on the inputs that real calls get, and compare it with what the IR allows."""

from __future__ import annotations

from collections.abc import Collection

from iseldiff.model.bits import Bits, Unsupported
from iseldiff.model.mir.function import MachineFunction
from iseldiff.model.mir.semantics.engine import SelectedCode, repeated
from iseldiff.oracles.execution.choices import forbids
from iseldiff.oracles.execution.expectation import Expectation, Observed
from iseldiff.oracles.simulated_calls import SimulatedCalls


def runnable(expectation: Expectation | str) -> Expectation:
    """Raises `Unsupported` unless there is an input to simulate."""
    if isinstance(expectation, str):
        raise Unsupported(expectation)
    if not expectation.rows:
        raise Unsupported("no input for which the IR is defined")
    return expectation


def simulate(
    mir: MachineFunction, target: str, expectation: Expectation, cleared: Collection[str] = ()
) -> dict[int, Observed]:
    """What the MIR does on each defined input that it seems to get wrong. Raises `Unsupported` if it cannot be run."""
    inputs, rows, memory = expectation.inputs, expectation.rows, expectation.inputs.memory()
    arguments = [lane.bits for lanes in inputs.arguments for lane in lanes]
    junk, defined = repeated(Bits(64, inputs.junk)), ~expectation.outcome.undefined
    callees = SimulatedCalls(expectation, memory, target, junk)
    memory.use_globals(expectation.program.template_in)
    trapped, result = SelectedCode(mir, expectation.function, target)(
        arguments, memory, junk, callees, defined, cleared
    )
    trapped |= memory.truth(callees.left_unmade())
    wrong = expectation.wrong_results(rows, [each.at_each(rows) for each in result])
    left = {row: {each.start: bytes(each.data) for each in memory.shared_objects(row)} for row in rows}
    wrong.update(row for row in rows if trapped.at(row) or expectation.wrong_bytes(row, left[row]))
    return {
        row: Observed([each.at(row) for each in result], left[row], "a trap" * trapped.at(row)) for row in sorted(wrong)
    }


def is_wrong(expectation: Expectation, row: int, observed: Observed) -> bool:
    """Whether no choice of frozen poison excuses what `simulate` found. Raises `Unsupported` if that stays open."""
    return not expectation.outcome.chose or forbids(expectation.only(row), observed)
