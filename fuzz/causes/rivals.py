"""Hold a finding against the cases that it may be a repeat of, at no more cost than it takes to tell."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.cases.signature import abi_in, contains, operations_in
from iseldiff.fuzz.causes.known import Known
from iseldiff.fuzz.causes.neighbours import parts, plainer_functions
from iseldiff.fuzz.causes.spectrum import Experiment
from iseldiff.fuzz.causes.tracing import crash_trail, glimpse, trace, trace_reduced, watch_for
from iseldiff.fuzz.causes.trail import (
    SAME_CURE,
    SAME_SYMPTOM,
    TIE,
    WEAK_SAME,
    Traced,
    Trail,
    is_the_same_test,
    is_told_by_cures,
    is_traced,
    likeness,
    may_share,
    needs_marks,
    place_of,
    share_of,
)
from iseldiff.oracles.llvm.failures import HANG
from iseldiff.oracles.toolchain import Toolchain

REPEAT = 0.95  # the share of a fault's telling marks that a repeat has
TWIN = 0.9  # of all the marks of two cases, the share that both have
CANDIDATES = 12  # plainer functions that must bear out a repeat
MOST_PARTS = 64  # of a function that would be excused, all of which must. One with more is reduced.


class Rival(NamedTuple):
    path: Path
    case: Case
    trail: Trail | None = None  # if it has been measured
    stands_in: bool = False  # whether a finding that is recognised as this one need not be reduced
    excuses: bool = False  # whether a repeat of it leaves the run green


def measure_rivals(
    toolchain: Toolchain, finding: Traced, rivals: Sequence[Rival], deadline: float = math.inf
) -> dict[Path, Trail]:
    """The trails that are still lacking and could match. The most alike come first, and one that excuses ends it."""
    case, trails = finding.case, {}

    def order(rival: Rival) -> tuple[bool, bool, int]:
        return rival.case.status == "open", not rival.excuses, len(set(case.shape) ^ set(rival.case.shape))

    for rival in sorted(rivals, key=order):
        trail = rival.trail
        if not trail and time.time() < deadline and _could_match(toolchain, finding, rival.case):
            trail = trails[rival.path] = trace(toolchain, rival.case)
        if trail and rival.excuses and rival.case.status == "open" and likeness(finding, Traced(rival.case, trail)):
            return trails
    for rival in rivals:
        if rival.excuses and time.time() < deadline and _may_reduce_to(rival.case, case):
            own = (measure(toolchain, rival.case) for measure in (trace, trace_reduced))
            if trail := next((each for each in own if likeness(finding, Traced(rival.case, each))), None):
                return trails | {rival.path: trail}
    return trails


def _may_reduce_to(known: Case, finding: Case) -> bool:
    """One that was edited, or saved by another release or with another LLVM, may have larger types than it needs."""
    if known.status != "open" or known.verdict == "crash" or abi_in(known.shape) or not may_share(known, finding):
        return False
    own, theirs = (each.signature for each in (known, finding))
    has_other_types = own.shape != theirs.shape and operations_in(own.shape) == operations_in(theirs.shape)
    return has_other_types and own.where == theirs.where


def excuse_on(toolchain: Toolchain, case: Case, known: Known) -> Path | None:
    """For a saved case, outside a run."""
    rivals = [Rival(path, each, excuses=True) for path, each in known.cases.items() if may_share(case, each)]
    if not rivals or not is_traced(case) or any(is_the_same_test(case, each.case) for each in rivals):
        return known.excuse(Traced(case), {})
    found = Traced(case, trace(toolchain, case))
    return known.excuse(found, measure_rivals(toolchain, found, rivals))


def _could_match(toolchain: Toolchain, finding: Traced, rival: Case) -> bool:
    case, trail = finding
    if case.signature.looks == rival.signature.looks or not needs_marks(rival):
        return True
    if trail and trail.node:
        return may_share(case, rival)
    if not trail or not trail.has_blocks:
        return False
    there = place_of(rival.configuration)
    is_one_place = there == place_of(case.configuration)
    if is_one_place and trail.convention and abi_in(case.shape) == abi_in(rival.shape):
        return True
    marks = glimpse(toolchain, rival).marks.get(there, frozenset())
    cures = trail.cures.values() if is_told_by_cures(case) and is_told_by_cures(rival) else ()
    if any(share_of(each, marks) >= SAME_CURE for each in cures):
        return True
    if not is_one_place:
        least = TIE / 2
    elif trail.is_decisive or case.verdict == "crash":
        least = TIE
    else:
        least = SAME_SYMPTOM if trail.symptom else WEAK_SAME
    return share_of(trail.telling, marks) >= least


def recognise(toolchain: Toolchain, case: Case, rivals: Sequence[Rival]) -> Path | None:
    """The rival that a finding repeats, told before the finding is reduced."""
    if case.verdict == "crash" and ((own := crash_trail(toolchain, case)).node or not needs_marks(case)):
        traced = ((each.path, Traced(each.case, each.trail or trace(toolchain, each.case))) for each in rivals)
        return next((path for path, rival in traced if likeness(Traced(case, own), rival)), None)
    # A crash that serves every opcode is told by its opcode too. So is whatever would pass unseen.
    sharp = [
        (each, each.trail)
        for each in rivals
        if each.trail and (each.trail.is_decisive or (case.verdict == "crash" and each.trail.telling))
        if contains(case.signature, each.case.signature)
        or not (each.excuses or (case.verdict == "crash" and case.cause != HANG))
    ]
    if not sharp or not (experiment := watch_for(toolchain, case)):
        return None
    experiment.watch(mark for _, trail in sharp for mark in trail.telling)
    [trial] = experiment.examine([experiment.subject.function])
    marks = experiment.watched_in(trial)
    rival, trail = max(sharp, key=lambda each: share_of(each[1].telling, marks))
    is_likely = experiment.fails(trial) and share_of(trail.telling, marks) >= REPEAT
    is_sure = is_likely and (case.verdict == "crash" or _fails_only_through(experiment, trail, rival.excuses))
    return rival.path if is_sure else None


def twin_of(toolchain: Toolchain, reduced: Case, rivals: Sequence[Rival]) -> Path | None:
    """The rival that looks the same, and that LLVM compiles in nearly the same way. That spares measuring a trail."""
    place = place_of(reduced.configuration)
    for path, case, trail, *_ in rivals:
        if trail and trail.has_blocks and case.signature.looks == reduced.signature.looks:
            own, theirs = (each.marks.get(place, frozenset()) for each in (glimpse(toolchain, reduced), trail))
            if own and len(own & theirs) >= TWIN * len(own | theirs) and share_of(trail.telling, own) >= REPEAT:
                return path
    return None


def _fails_only_through(experiment: Experiment, trail: Trail, thoroughly: bool) -> bool:
    """A function may pass through one fault's code and be wrong for another reason. Then a part of it fails without."""
    function = experiment.subject.function
    candidates = list(
        islice(parts(function), MOST_PARTS) if thoroughly else islice(plainer_functions(function), CANDIDATES)
    )
    if len(candidates) == MOST_PARTS:
        return False
    experiment.watch(trail.telling)
    trials = experiment.examine(candidates)
    without = [each for each in trials if share_of(trail.telling, experiment.watched_in(each)) < TIE]
    return any(map(experiment.passes, without)) and not any(each.findings for each in without)
