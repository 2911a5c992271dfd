"""Keep a known crash from eating the run: each one costs a new worker and a second compile of its neighbours."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

from iseldiff.fuzz.campaign.counts import Counts
from iseldiff.fuzz.cases.signature import Shape, shape_of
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
    """The operations of a reduced crash."""

    id: str
    target: str
    selector: str
    shape: Shape
    hangs: bool = False
    avoid: bool = False

    def judged(self, tallies: Tallies) -> Hazard:
        """Avoided only if functions with these operations do crash often. Most crashes need far more than that."""
        crashed = tallies[CRASHED, self.id]
        return self._replace(avoid=crashed >= max(MIN_CRASHES, MIN_CRASH_RATE * tallies[TRIED, self.id]))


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
    hangs = [_operations(each.shape) for each in hazards if each.hangs and each.target == configuration.target]
    hazards = [each for each in hazards if (each.target, each.selector) == configuration[:2]]
    if not hazards and not hangs:
        return examine(bench, subjects, configuration, checks, (), breakpoints)
    usual, may_hang, met = [], [], []
    for index, subject in enumerate(subjects):
        shape = shape_of(subject.function)
        own = [hazard for hazard in hazards if hazard.shape <= shape]
        if index % LET_THROUGH and any(hazard.hangs or hazard.avoid for hazard in own):
            counts.skipped[STEERED] += 1
        elif any(each <= _operations(shape) for each in hangs):
            may_hang.append(subject)
        else:
            usual.append(subject)
            met.append(own)
    trials = examine(bench, usual, configuration, checks, (), breakpoints)
    for trial, own in zip(trials, met):
        for hazard in own:
            counts.tallies[TRIED, hazard.id] += 1
            counts.tallies[CRASHED, hazard.id] += any(finding.check == "crash" for finding in trial.findings)
    # To wait out a hang costs as much as some thousand compiles, and one like it has been reported.
    with bench.compiler.impatiently():
        for trial in examine(bench, may_hang, configuration, checks, (), breakpoints):
            if any(finding.cause == HANG for finding in trial.findings):
                counts.skipped[STEERED] += 1
            else:
                trials.append(trial)
    return trials


def _operations(shape: Shape) -> set[str]:
    """Without their classes of types."""
    return {each.rpartition(":")[0] for each in shape}
