"""Keep a known crash from eating the run: each one costs a new worker and a second compile of its neighbours."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from iseldiff.fuzz.campaign.counts import Counts
from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.cases.signature import Shape, shape_of
from iseldiff.fuzz.causes.rivals import Rival, recognise
from iseldiff.fuzz.causes.tracing import trace
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.ir.tokens import ParseError
from iseldiff.oracles.checks.base import Bench, Subject, Tallies, Trial
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine
from iseldiff.oracles.llvm.coverage.breakpoints import Breakpoints
from iseldiff.oracles.llvm.failures import HANG

TRIED, CRASHED = "tried with a known crash's operations", "crashed with a known crash's operations"
STEERED = "not compiled: steered away from a known crash"
MIN_CRASHES, MIN_CRASH_RATE = 5, 0.3
LET_THROUGH = 8  # one in so many still goes to LLVM, since another fault may hide behind the known one


class Hazard(NamedTuple):
    """A reduced crash, and its operations."""

    case: Case
    id: str
    shape: Shape
    is_met: bool = False  # whether it has shown in this run
    avoid: bool = False

    @staticmethod
    def of(case: Case, is_met: bool = False) -> Hazard | None:
        try:
            return Hazard(case, case.id, shape_of(parse_function(case.ir)), is_met)
        except ParseError:  # a user's case, which only LLVM can read
            return None

    def judged(self, tallies: Tallies) -> Hazard:
        """Avoided only if functions with these operations do crash often. Most crashes need far more than that."""
        crashed = tallies[CRASHED, self.id]
        least = (not self.is_met) if self.case.cause == HANG else MIN_CRASHES
        return self._replace(avoid=crashed >= max(least, MIN_CRASH_RATE * tallies[TRIED, self.id]))


def examine_with_care(
    bench: Bench,
    subjects: Sequence[Subject],
    configuration: Configuration,
    checks: Collection[str],
    hazards: Sequence[Hazard],
    counts: Counts,
    breakpoints: Breakpoints | None = None,
) -> list[Trial]:
    """Examine the subjects, apart from those that would most likely only show a known crash again."""
    hangs = [each for each in hazards if each.case.cause == HANG and configuration.target in _targets(each.case)]
    hazards = [each for each in hazards if each.case.configuration[:2] == configuration[:2]]
    if not hazards and not hangs:
        return examine(bench, subjects, configuration, checks, (), breakpoints)
    usual, may_hang, met = [], [], {}
    for index, subject in enumerate(subjects):
        shape = shape_of(subject.function)
        own = met[id(subject.function)] = [hazard for hazard in hazards if hazard.shape <= shape]
        if index % LET_THROUGH and any(hazard.avoid for hazard in own):
            counts.skipped[STEERED] += 1
        elif any(_operations(each.shape) <= _operations(shape) for each in hangs):
            may_hang.append(subject)
        else:
            usual.append(subject)
    trials = examine(bench, usual, configuration, checks, (), breakpoints)
    # To wait out a hang costs as much as some thousand compiles.
    with bench.compiler.impatiently():
        hurried = examine(bench, may_hang, configuration, checks, (), breakpoints)
    for trial in (*trials, *hurried):
        for hazard in met[id(trial.function)]:
            counts.tallies[TRIED, hazard.id] += 1
            counts.tallies[CRASHED, hazard.id] += any(finding.check == "crash" for finding in trial.findings)
    for trial, subject in zip(hurried, may_hang):
        if not (hang := next((each for each in trial.findings if each.cause == HANG), None)):
            trials.append(trial)
        elif _is_among(bench, Case.of(hang, trial.function, configuration, bench.build), hangs):
            counts.skipped[STEERED] += 1
        else:
            trials += examine(bench, [subject], configuration, checks, (), breakpoints)
    return trials


def _is_among(bench: Bench, hang: Case, hazards: Sequence[Hazard]) -> bool:
    """By the code that it hangs in. Where that cannot be seen, a hang that this run has reported is enough."""
    if isinstance(bench.compiler.block_map, str):
        return any(each.is_met for each in hazards)
    return bool(recognise(bench, hang, [Rival(Path(each.id), each.case, trace(bench, each.case)) for each in hazards]))


def _targets(case: Case) -> Collection[str]:
    return case.targets or [case.configuration.target]


def _operations(shape: Shape) -> set[str]:
    """Without their classes of types."""
    return {each.rpartition(":")[0] for each in shape}
