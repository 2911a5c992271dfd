"""Find the functions of LLVM without which a case's code is right.

Most combines and custom lowerings may decline, and say so by returning null. So each suspect is made to return that at
once, in the worker's copy of LLVM's code. Coverage only shows what goes with a fault; this shows what it needs.
"""

from __future__ import annotations

import re
from collections import defaultdict
from contextlib import suppress

from iseldiff.fuzz.causes.spectrum import ORDINARY, ROWS, Experiment, Spectrum
from iseldiff.fuzz.causes.suspects import FOR_ANY_NODE
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.examine import checks_to_show, examine
from iseldiff.oracles.llvm.backtrace import is_shared
from iseldiff.oracles.llvm.coverage.blocks import BlockMap
from iseldiff.oracles.llvm.coverage.functions import LlvmFunction

MOST_TRIED, MOST_CURES = 36, 6

_INDISPENSABLE = ("DAG building", "legalization")  # without one of theirs, LLVM crashes or leaves code out
_DISPATCHERS = re.compile(rf"{FOR_ANY_NODE}|IRBuilder\w*::.*|.*::(Select|Check\w*Predicate)|(Ret)?CC_\w+")
# A crippled LLVM may spoil its process. An option that changes no code keeps every other compile out of that one.
_APART = 900_000


def cures_of(experiment: Experiment, spectrum: Spectrum) -> dict[int, dict[int, float]]:
    """By the address of each, the weights of its marks. The likeliest come first."""
    if not experiment.breakpoints:
        return {}
    experiment.watch(())
    suspects, own = _suspects(experiment.breakpoints.map, spectrum), [experiment.subject]
    found = [each for each in list(suspects)[:MOST_TRIED] if _pass_without(experiment, each, own, _APART)]
    # Once more, each in a new process, and with proof that LLVM still works.
    both = [*own, Subject(ORDINARY, ROWS)]
    sure = [each for at, each in enumerate(found[:MOST_CURES], 1) if _pass_without(experiment, each, both, _APART + at)]
    experiment.examine([ORDINARY])  # which leaves the last such process, so that it does not even read or optimize IR
    return {each.start: spectrum.weights(suspects[each]) for each in sure}


def _suspects(blocks: BlockMap, spectrum: Spectrum) -> dict[LlvmFunction, list[int]]:
    marks = defaultdict[LlvmFunction, list[int]](list)
    for mark in spectrum.marks:
        marks[blocks.function_of(mark)].append(mark)
    ranked = sorted(marks, key=lambda each: (-max(map(spectrum.score, marks[each])), -len(marks[each])))
    return {each: marks[each] for each in ranked if _may_decline(each)}


def _may_decline(function: LlvmFunction) -> bool:
    return not (function.part in _INDISPENSABLE or is_shared(function.name) or _DISPATCHERS.fullmatch(function.name))


def _pass_without(experiment: Experiment, function: LlvmFunction, subjects: list[Subject], process: int) -> bool:
    toolchain, case, breakpoints = experiment.toolchain, experiment.case, experiment.breakpoints
    assert breakpoints
    checks, options = checks_to_show(case.check), [f"-opt-bisect-limit={process}"]
    # What a crippled LLVM gives need not even be an object file.
    with breakpoints.without(function), toolchain.compiler.impatiently(), suppress(Exception):
        trials = examine(toolchain, subjects, case.configuration, checks, options, breakpoints)
        return all(map(experiment.passes, trials))
    return False
