"""Inputs for the ways that chance has not taken: by working back from the condition, and then by the solver."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random

from iseldiff.model.address_space import is_made_up
from iseldiff.model.bits import Bits, Unsupported, any_of
from iseldiff.model.ir.flow import has_loop
from iseldiff.model.ir.function import CALLS
from iseldiff.model.ir.lanes import Lane
from iseldiff.model.mir.promised import Promised
from iseldiff.model.mir.unknowns import UnknownMemory
from iseldiff.model.solver import solve, unknown, variable
from iseldiff.oracles.execution.conditions import Goal
from iseldiff.oracles.execution.expectation import Expectation
from iseldiff.oracles.execution.inputs import Input
from iseldiff.oracles.execution.inversion import Inversion, Wish
from iseldiff.oracles.execution.scopes import TracedScope
from iseldiff.oracles.execution.wishes import Parent

SOLVER_EFFORT = 1_000  # for each goal
MAX_SOLVED_LANES = 200  # in all of a function's results


def inverted(goals: Sequence[Goal], ran: Expectation, count: int, random: Random) -> Iterator[Input]:
    """At most so many guesses. Each changes an input that has reached the instruction."""
    frame = ran.outcome.frame
    turns = [(goal, turn) for turn in range(count) for goal in random.sample(goals, len(goals))]
    for goal, turn in turns[: 2 * count]:
        if not count or (reached := frame.reached.get(goal.label)) is None:
            continue
        if not (rows := ran.memory.where(reached & ~frame.undefined) or ran.memory.where(reached)):
            continue
        parent, lanes = Parent(ran, random.choice(rows)), range(goal.instruction.operands[0].type.lanes or 1)
        before = ran.inputs.row(parent.row)
        wishes = (
            each for lane in ([random.choice(lanes)] if turn else lanes) for each in _wishes(goal, parent, lane, random)
        )
        if (child := parent.granting(before, wishes)) != before:
            count -= 1
            yield child


def _wishes(goal: Goal, parent: Parent, lane: int, random: Random) -> Iterator[Wish]:
    scope, operands = TracedScope(parent.expectation.outcome.frame, parent.row, lane), goal.instruction.operands
    for at, number in goal.operands_for([scope.number(each) or 0 for each in operands[: goal.arity]], random):
        yield from Inversion(scope, random).wishes(operands[at], number)


def is_for_the_solver(ran: Expectation) -> bool:
    instructions = list(ran.function.instructions())
    return (
        sum(each.type.lanes or 1 for each in instructions) <= MAX_SOLVED_LANES
        and not any(each.op in CALLS and not each.callee.startswith("@llvm.") for each in instructions)
        and not has_loop(ran.function)
    )


def solved(goals: Sequence[Goal], ran: Expectation) -> list[Input]:
    """The solver chooses the numbers, and what is read from memory. Pointers stay as one input has them."""
    parent, found = ran.inputs.row(ran.rows[-1] if ran.rows else 0), []
    arguments = [
        [
            Lane(Bits(64, number) if value.type.kind == "ptr" else variable(lane.bits.width))
            for lane, number in zip(lanes, own)
        ]
        for (value, _), lanes, own in zip(ran.function.parameters, ran.inputs.arguments, parent.arguments)
    ]
    with suppress(Unsupported):
        memory = UnknownMemory(ran.program, None, ())
        frame = Promised(ran.function, arguments, memory, "", Bits(64, 0))
        for goal in goals:
            if not (value := solve(any_of(goal.holds(frame)), SOLVER_EFFORT)):
                continue
            given = {at: bytes([value(unknown("memory", 8, Bits(64, at)))]) for at in map(value, memory.read)}
            contents = parent.world.contents._replace(given={**parent.world.contents.given, **given})
            numbers = tuple(tuple(value(lane.bits) for lane in lanes) for lanes in arguments)
            if not any(is_made_up(number) for own in numbers for number in own):
                found.append(Input(numbers, parent.world._replace(contents=contents), parent.junk))
    return found
