"""For wrong code: is it instruction selection that goes wrong, or another pass?"""

from __future__ import annotations

import re
from bisect import bisect_left
from typing import NamedTuple

from iseldiff.fuzz.cases.case import Case
from iseldiff.model.bits import Unsupported
from iseldiff.model.mir.semantics import INSTRUCTION_SETS
from iseldiff.oracles.checks.base import QUICK_ROWS, Subject, Trial
from iseldiff.oracles.examine import examine
from iseldiff.oracles.simulation import is_wrong, simulate
from iseldiff.oracles.toolchain import Toolchain

SELECTION, LATER, UNKNOWN = "selection", "a later pass", "unknown"

_EVERY_PASS = 1_000_000
_PROMISES = {"nsw", "nuw", "exact", "disjoint", "nneg", "samesign"}  # no part of a result, but later passes trust them
_RAN = re.compile(r"(?m)^BISECT: running pass \(\d+\) (.*?) on ")


class Blame(NamedTuple):
    stage: str
    reason: str
    first_pass: str  # the optional pass with which the fault first shows; empty if it needs none


def blame(toolchain: Toolchain, case: Case) -> Blame:
    """For a miscompile that reproduces on this toolchain, with the case's witness."""
    subject = case.subject(toolchain.build, QUICK_ROWS)
    whole, needed = _trial(toolchain, case, subject, _EVERY_PASS), first_pass(toolchain, case, subject)
    try:
        if _is_wrong_as_selected(whole.subject, whole):
            return Blame(SELECTION, "the selected MIR is already wrong on the witness", needed)
        promises = sorted({flag for each in whole.code.mir.instructions() for flag in each.flags} & _PROMISES)
        caveat = f" (unless it is wrong to claim {', '.join(promises)})" * bool(promises)
        return Blame(LATER, f"the selected MIR is right on the witness{caveat}", needed)
    except Unsupported as obstacle:
        return Blame(UNKNOWN, f"the selected MIR cannot be run ({obstacle})", needed)


def first_pass(toolchain: Toolchain, case: Case, subject: Subject) -> str:
    """The optional pass with which the fault first shows. Empty if it needs none."""
    if case.matching(_trial(toolchain, case, subject, 0).findings):
        return ""
    whole = _trial(toolchain, case, subject, _EVERY_PASS)
    passes = _RAN.findall(whole.code.log) if whole.compiled else []
    limits = range(1, len(passes))
    needed = bisect_left(
        limits, True, key=lambda each: bool(case.matching(_trial(toolchain, case, subject, each).findings))
    )
    return str(passes[needed]) if passes else ""


def _trial(toolchain: Toolchain, case: Case, subject: Subject, passes: int) -> Trial:
    return examine(toolchain, [subject], case.configuration, {case.check}, [f"-opt-bisect-limit={passes}"])[0]


def _is_wrong_as_selected(subject: Subject, trial: Trial) -> bool:
    target = trial.configuration.target
    if isinstance(subject.expectation, str) or target not in INSTRUCTION_SETS:
        raise Unsupported(f"no meanings for {target}")
    expectation = subject.expectation.only(0)
    wrong = simulate(trial.code.mir, target, expectation)
    return bool(wrong) and is_wrong(expectation, 0, wrong[0])
