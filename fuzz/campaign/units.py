"""Units of work. Each is plain data with a `run` method, touches only caches, and may run on any machine."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Protocol

from iseldiff.fuzz.campaign.confirmation import Unconfirmed
from iseldiff.fuzz.campaign.counts import Counts
from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.causes.rivals import Rival, measure_rivals, recognise, twin_of
from iseldiff.fuzz.causes.tracing import trace
from iseldiff.fuzz.causes.trail import FRAMES, Traced, Trail, is_traced, needs_marks, targets_of
from iseldiff.fuzz.reduce import reduce
from iseldiff.fuzz.relevance import rank
from iseldiff.fuzz.relevance.forms import at_sight
from iseldiff.fuzz.relevance.grading import promoted
from iseldiff.fuzz.search.observer import Observations
from iseldiff.oracles.checks.base import Bench
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.llvm.builds import open_build

_local = threading.local()


Builds = str | tuple[str, str]  # what --llvm names, or that and what --baseline names


def bench_for(llvm: Builds) -> Bench:
    benches: dict[Builds, Bench] = vars(_local).setdefault("benches", {})
    if llvm not in benches:
        benches[llvm] = (
            Bench(open_build(llvm)) if isinstance(llvm, str) else Bench(open_build(llvm[0]), _baseline(llvm[1]))
        )
    return benches[llvm]


def _baseline(spec: str) -> Bench:
    try:
        return bench_for(spec)
    except InputError as error:
        raise InputError(str(error).replace("--llvm", "--baseline", 1)) from None


class Suspect(NamedTuple):
    """A finding that has reproduced alone, and is not yet reduced."""

    case: Case
    alternatives: tuple[Configuration, ...] = ()  # plainer configurations that the run also asks for
    checks: tuple[str, ...] = ()
    hits: int = 1
    is_fresh: bool = False  # whether this run found it

    @property
    def key(self) -> Hashable:
        """Findings of one build that have the same are one fault."""
        case = self.case
        rest = (case.ir, case.configuration) if needs_marks(case) else case.suspects[:FRAMES]
        return case.signature, case.label, rest

    @property
    def promise(self) -> int:
        """The rank of the relevance that it seems to have."""
        return rank(at_sight(self.case.ir, self.case.configuration))


@dataclass
class Survey:
    """What a batch of functions showed."""

    counts: Counts = field(default_factory=Counts)
    suspects: list[Suspect] = field(default_factory=list)
    unconfirmed: list[Unconfirmed] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)  # faults of iseldiff that cost only one function
    observations: Observations = field(default_factory=Observations)
    work: int = 0  # compiles
    seconds: float = 0.0
    proof_seconds: float = 0.0


class Batch(Protocol):
    def run(self) -> Survey: ...


def fewest(suspects: Sequence[Suspect]) -> list[Suspect]:
    """Of those that are plainly one fault, only the most promising, and of those the smallest."""
    kept: dict[object, Suspect] = {}
    for suspect in suspects:
        key = suspect.key
        if earlier := kept.get(key):
            suspect = min(earlier, suspect, key=lambda each: (each.promise, len(each.case.ir)))._replace(
                hits=earlier.hits + suspect.hits
            )
        kept[key] = suspect
    return list(kept.values())


class Reduced(NamedTuple):
    case: Case | None  # None if the finding did not reproduce
    finished: bool  # False if it is not yet reduced
    work: int
    trail: Trail | None = None
    trails: Mapping[Path, Trail] = {}  # of the rivals that have now been measured
    repeats: Path | None = None  # the rival that it was recognised as, in the place of a reduction


class Reduction(NamedTuple):
    llvm: Builds
    suspect: Suspect
    deadline: float = math.inf
    rivals: tuple[Rival, ...] = ()
    may_reduce: bool = True  # or else only recognise

    def run(self) -> Reduced:
        bench = bench_for(self.llvm)
        before, result = bench.compiler.work, self._run(bench)
        return result._replace(work=bench.compiler.work - before)

    def _run(self, bench: Bench) -> Reduced:
        suspect, deadline = self.suspect, self.deadline
        stand_ins = [each for each in self.rivals if each.stands_in]
        if stand_ins and (path := recognise(bench, suspect.case, stand_ins)):
            return Reduced(suspect.case, True, 0, repeats=path)
        if not self.may_reduce:
            return Reduced(suspect.case, False, 0)
        case = reduce(bench, suspect.case, suspect.alternatives, deadline, suspect.checks)
        if not case or time.time() >= deadline:
            return Reduced(case, False, 0)
        if path := twin_of(bench, case, stand_ins):
            return Reduced(case, True, 0, repeats=path)
        case = promoted(bench, case, suspect.case, suspect.checks, deadline)
        if not is_traced(case):
            return Reduced(case, True, 0)
        trail = trace(bench, case)
        found = Traced(case, trail)
        case = case.model_copy(update={"suspects": trail.suspects, "targets": targets_of(found)})
        trails = measure_rivals(bench, found, self.rivals, deadline)
        return Reduced(case, time.time() < deadline or not self.rivals, 0, trail, trails)
