"""Keep a known crash from eating the run: each one costs a new worker and a second compile of its neighbours."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from pathlib import Path

from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.cases.signature import operations_in, shape_of
from iseldiff.fuzz.causes.rivals import Rival, recognise
from iseldiff.fuzz.causes.tracing import trace
from iseldiff.fuzz.records.counts import Counts
from iseldiff.fuzz.triage.hazards import CRASHED, TRIED, Hazard
from iseldiff.oracles.checks.base import Subject, Trial
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine
from iseldiff.oracles.llvm.coverage.breakpoints import Breakpoints
from iseldiff.oracles.llvm.failures import HANG
from iseldiff.oracles.toolchain import Toolchain

STEERED = "not compiled: steered away from a known crash"
LET_THROUGH = 8  # one in so many still goes to LLVM, since another fault may hide behind the known one


def examine_with_care(
    toolchain: Toolchain,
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
        return examine(toolchain, subjects, configuration, checks, (), breakpoints)
    usual, may_hang, met = [], [], {}
    for index, subject in enumerate(subjects):
        shape = shape_of(subject.function)
        own = met[id(subject.function)] = [hazard for hazard in hazards if hazard.shape <= shape]
        if index % LET_THROUGH and any(hazard.avoid for hazard in own):
            counts.skipped[STEERED] += 1
        elif any(operations_in(each.shape) <= operations_in(shape) for each in hangs):
            may_hang.append(subject)
        else:
            usual.append(subject)
    trials = examine(toolchain, usual, configuration, checks, (), breakpoints)
    # To wait out a hang costs as much as some thousand compiles.
    with toolchain.compiler.impatiently():
        hurried = examine(toolchain, may_hang, configuration, checks, (), breakpoints)
    for trial in (*trials, *hurried):
        for hazard in met[id(trial.function)]:
            counts.tallies[TRIED, hazard.id] += 1
            counts.tallies[CRASHED, hazard.id] += bool(trial.findings and not trial.compiled)
    for trial, subject in zip(hurried, may_hang):
        if not (hang := next((each for each in trial.findings if each.cause == HANG), None)):
            trials.append(trial)
        elif _is_among(toolchain, Case.of(hang, trial.function, configuration, toolchain.build), hangs):
            counts.skipped[STEERED] += 1
        else:
            trials += examine(toolchain, [subject], configuration, checks, (), breakpoints)
    return trials


def _is_among(toolchain: Toolchain, hang: Case, hazards: Sequence[Hazard]) -> bool:
    """By the code that it hangs in. Where that cannot be seen, a hang that this run has reported is enough."""
    if isinstance(toolchain.compiler.block_map, str):
        return any(each.is_met for each in hazards)
    return bool(
        recognise(toolchain, hang, [Rival(Path(each.id), each.case, trace(toolchain, each.case)) for each in hazards])
    )


def _targets(case: Case) -> Collection[str]:
    return case.targets or [case.configuration.target]
