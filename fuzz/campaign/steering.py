"""Keep a known crash from eating the run: each one costs a new worker and a second compile of its neighbours."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

from iseldiff.fuzz.campaign.counts import Counts
from iseldiff.fuzz.cases.signature import Shape, shape_of
from iseldiff.oracles.checks.base import Bench, Subject, Tallies, Trial
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine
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
) -> list[Trial]:
    """Examine the subjects, apart from those that would most likely only show a known crash again."""
    hazards = [each for each in hazards if (each.target, each.selector) == configuration[:2]]
    if not hazards:
        return examine(bench, subjects, configuration, checks)
    kept: list[tuple[Subject, list[Hazard]]] = []
    may_hang: list[tuple[Subject, list[Hazard]]] = []
    for index, subject in enumerate(subjects):
        shape = shape_of(subject.function)
        own = [hazard for hazard in hazards if hazard.shape <= shape]
        if index % LET_THROUGH and any(hazard.hangs or hazard.avoid for hazard in own):
            counts.skipped[STEERED] += 1
        else:
            (may_hang if any(hazard.hangs for hazard in own) else kept).append((subject, own))
    # To wait out a hang costs as much as some thousand compiles, and this one has been reported.
    with bench.compiler.impatiently():
        hurried = [(examine(bench, [subject], configuration, checks)[0], own) for subject, own in may_hang]
    finished = [(trial, own) for trial, own in hurried if all(each.cause != HANG for each in trial.findings)]
    counts.skipped.update([STEERED] * (len(hurried) - len(finished)))
    trials = examine(bench, [subject for subject, _ in kept], configuration, checks)
    for trial, (_, own) in zip(trials, kept):
        for hazard in own:
            counts.tallies[TRIED, hazard.id] += 1
            counts.tallies[CRASHED, hazard.id] += any(finding.check == "crash" for finding in trial.findings)
    return trials + [trial for trial, _ in finished]
