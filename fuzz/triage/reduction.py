"""The work on one finding: recognise it, or else reduce it, grade it and trace its cause. It may run on any machine."""

from __future__ import annotations

import math
import time
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.causes.rivals import Rival, measure_rivals, recognise, twin_of
from iseldiff.fuzz.causes.tracing import trace
from iseldiff.fuzz.causes.trail import Traced, Trail, is_traced, targets_of
from iseldiff.fuzz.reduce import reduce
from iseldiff.fuzz.relevance.grading import promoted
from iseldiff.fuzz.triage.unreduced import Unreduced
from iseldiff.oracles.toolchain import Builds, Toolchain, toolchain_for


class Reduced(NamedTuple):
    case: Case | None  # None if the finding did not reproduce
    finished: bool  # False if it is not yet reduced
    work: int
    trail: Trail | None = None
    trails: Mapping[Path, Trail] = {}  # of the rivals that have now been measured
    repeats: Path | None = None  # the rival that it was recognised as, in the place of a reduction


class Reduction(NamedTuple):
    llvm: Builds
    finding: Unreduced
    deadline: float = math.inf
    rivals: tuple[Rival, ...] = ()
    may_reduce: bool = True  # or else only recognise

    def run(self) -> Reduced:
        toolchain = toolchain_for(self.llvm)
        before, result = toolchain.compiler.work, self._run(toolchain)
        return result._replace(work=toolchain.compiler.work - before)

    def _run(self, toolchain: Toolchain) -> Reduced:
        finding, deadline = self.finding, self.deadline
        stand_ins = [each for each in self.rivals if each.stands_in]
        if stand_ins and (path := recognise(toolchain, finding.case, stand_ins)):
            return Reduced(finding.case, True, 0, repeats=path)
        if not self.may_reduce:
            return Reduced(finding.case, False, 0)
        case = reduce(toolchain, finding.case, finding.alternatives, deadline, finding.checks)
        if not case or time.time() >= deadline:
            return Reduced(case, False, 0)
        if path := twin_of(toolchain, case, stand_ins):
            return Reduced(case, True, 0, repeats=path)
        case = promoted(toolchain, case, finding.case, finding.checks, deadline)
        if not is_traced(case):
            return Reduced(case, True, 0)
        trail = trace(toolchain, case)
        found = Traced(case, trail)
        case = case.model_copy(update={"suspects": trail.suspects, "targets": targets_of(found)})
        trails = measure_rivals(toolchain, found, self.rivals, deadline)
        return Reduced(case, time.time() < deadline or not self.rivals, 0, trail, trails)
