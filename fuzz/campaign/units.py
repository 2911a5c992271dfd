"""Units of work. Each is plain data with a `run` method, touches no file, and may run in any process on any machine."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from iseldiff.fuzz.campaign.confirmation import Unconfirmed
from iseldiff.fuzz.campaign.counts import Counts
from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.cases.signature import Shape, shape_of
from iseldiff.fuzz.reduce import reduce
from iseldiff.fuzz.relevance import rank
from iseldiff.fuzz.relevance.forms import at_sight
from iseldiff.fuzz.relevance.grading import promoted
from iseldiff.fuzz.search.observer import Observations
from iseldiff.model.ir.parser import parse_function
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
    """Of those whose cause is their whole signature, only the most promising of each, and of those the smallest."""
    kept: dict[object, Suspect] = {}
    for index, suspect in enumerate(suspects):
        key = index if suspect.case.shape else (suspect.case.signature, suspect.case.label)
        if earlier := kept.get(key):
            suspect = min(earlier, suspect, key=lambda each: (each.promise, len(each.case.ir)))._replace(
                hits=earlier.hits + suspect.hits
            )
        kept[key] = suspect
    return list(kept.values())


class Reduced(NamedTuple):
    case: Case | None  # None if the finding did not reproduce
    finished: bool  # False if the time ran out
    needs: Shape  # of the reduced function
    work: int


class Reduction(NamedTuple):
    llvm: Builds
    suspect: Suspect
    deadline: float = math.inf

    def run(self) -> Reduced:
        bench, suspect = bench_for(self.llvm), self.suspect
        before = bench.compiler.work
        case = reduce(bench, suspect.case, suspect.alternatives, self.deadline, suspect.checks)
        needs = shape_of(parse_function(case.ir)) if case else frozenset()
        if case and time.time() < self.deadline:
            case = promoted(bench, case, suspect.case, suspect.checks, self.deadline)
        return Reduced(case, time.time() < self.deadline, needs, bench.compiler.work - before)
