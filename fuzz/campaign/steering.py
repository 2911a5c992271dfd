"""Keep a known crash from eating the run: each one costs a new worker and a second compile of its neighbours."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

from iseldiff.fuzz.campaign.counts import Counts
from iseldiff.fuzz.cases.signature import Shape, shape_of
from iseldiff.oracles.checks.base import Bench, Subject, Tallies, Trial
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine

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
    avoid: bool = False  # from the start for a hang, which costs seconds

    def judged(self, tallies: Tallies) -> Hazard:
        """Avoided only if functions with these operations do crash often. Most crashes need far more than that."""
        crashed = tallies[CRASHED, self.id]
        return self._replace(avoid=self.avoid or crashed >= max(MIN_CRASHES, MIN_CRASH_RATE * tallies[TRIED, self.id]))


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
    kept, met = [], []
    for index, subject in enumerate(subjects):
        shape = shape_of(subject.function)
        own = [hazard for hazard in hazards if hazard.shape <= shape]
        if index % LET_THROUGH and any(hazard.avoid for hazard in own):
            counts.skipped[STEERED] += 1
        else:
            kept.append(subject)
            met.append(own)
    trials = examine(bench, kept, configuration, checks)
    for trial, own in zip(trials, met):
        for hazard in own:
            counts.tallies[TRIED, hazard.id] += 1
            counts.tallies[CRASHED, hazard.id] += any(finding.check == "crash" for finding in trial.findings)
    return trials
