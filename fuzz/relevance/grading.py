"""Give a case its relevance, and move it to the most ordinary form in which its fault shows."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.cases.relevance import EXPERIMENTAL, ORDINARY, UNUSUAL, Relevance
from iseldiff.fuzz.reduce import reduce
from iseldiff.fuzz.reduce.complexity import renamed
from iseldiff.fuzz.reduce.unusual import (
    SELECTOR_NAMES,
    defaults_near,
    harder_to_fold,
    is_default,
    is_experimental,
    unusual_types,
)
from iseldiff.fuzz.relevance.poison import without_poison
from iseldiff.fuzz.relevance.probe import Form, Probe
from iseldiff.fuzz.relevance.unsettled import unsettled_readings
from iseldiff.oracles.checks.base import Finding, Subject, Trial
from iseldiff.oracles.checks.summaries import abridged
from iseldiff.oracles.examine import checks_to_show, examine, with_the_rest
from iseldiff.oracles.execution.witness import Witness
from iseldiff.oracles.llvm.failures import HANG
from iseldiff.oracles.toolchain import Toolchain

POISON, FOLDED = "it needs undef or poison", "it is gone after default<O2>"
IN_DOUBT = "what default<O2> makes of it cannot be checked"


class Grade(NamedTuple):
    relevance: Relevance
    form: Form  # that earns it
    obstacles: tuple[str, ...] = ()  # to its being ordinary


def graded(toolchain: Toolchain, case: Case) -> Case:
    """For a case that reproduces on this toolchain. It keeps its function and its configuration."""
    probe = Probe(toolchain, case)
    with _patience(probe):
        return _with_grade(probe, case, probe.form, _grade(probe, probe.form))


def promoted(
    toolchain: Toolchain, reduced: Case, found: Case, checks: Sequence[str] = (), deadline: float = math.inf
) -> Case:
    """The reduced case, graded, and in an ordinary form if there is one. Its signature stays, whatever the form.

    `found` is what it was reduced from. `checks` add their evidence.
    """
    if not reduced.is_fault or reduced.cause == HANG:
        return graded(toolchain, reduced)
    probe = Probe(toolchain, reduced)
    grade = _grade(probe, probe.form)
    if grade.obstacles == (FOLDED,):
        grade = _past_the_optimizer(probe, grade)
    if grade.relevance != ORDINARY and found.ir != reduced.ir and time.time() < deadline:
        grade = _reduced_as_ordinary(probe, found, deadline) or grade
    form, own = grade.form, probe.form.configuration
    # The user's own IR keeps its configuration, and no case leaves the selector that its signature names.
    if reduced.origin or form.configuration.selector != own.selector:
        form = probe.form
    if form != probe.form and (moved := _in_the_form(probe, form, checks)):
        return _with_grade(probe, moved, form, grade)
    return _with_grade(probe, reduced, probe.form, grade)


def _patience(probe: Probe) -> AbstractContextManager[None]:
    return probe.toolchain.compiler.impatiently() if probe.case.cause == HANG else nullcontext()


def _with_grade(probe: Probe, case: Case, form: Form, grade: Grade) -> Case:
    reasons = grade.obstacles
    if grade.relevance == ORDINARY and grade.form.configuration != form.configuration:
        reasons = (f"it also shows under {grade.form.configuration}",)
    elif grade.relevance == ORDINARY and grade.form.function != form.function:
        reasons = ("it also shows in an ordinary form of this function",)
    fields = {"relevance": grade.relevance, "because": reasons, "unsettled": unsettled_readings(probe, form)}
    return case.model_copy(update=fields)


def _grade(probe: Probe, form: Form) -> Grade:
    """The cheap questions come first, and LLVM is asked only where the answer can change the level."""
    own, types, defined = form.configuration, unusual_types(form.function), without_poison(probe, form)
    obstacles = [f"it needs {abridged(list(map(str, types)), 3)}"] * bool(types) + [POISON] * (not defined)
    form, picked, doubted = defined or form, None, None
    for each in defaults_near(own) if not obstacles or is_experimental(own) else ():
        if shown := form if each == own else probe.shown(form._replace(configuration=each)):
            if holds := not obstacles and (not each.opt or probe.survives_the_optimizer(shown)):
                return Grade(ORDINARY, shown)
            picked, doubted = picked or shown, shown if holds is None else doubted
    if doubted:  # it may be ordinary, so it must not pass for less
        return Grade("", doubted, (IN_DOUBT,))
    if picked or is_default(own):
        return Grade(UNUSUAL, picked or form, tuple(obstacles or [FOLDED]))
    level = f" at -O{own.opt}" * (own.selector != "global" or own.target != "x86_64")
    obstacles.insert(0, f"llc does not pick {SELECTOR_NAMES[own.selector]} for {own.target}{level}")
    if not is_experimental(own):
        return Grade(UNUSUAL, form, tuple(obstacles))
    unoptimized = own._replace(selector="dag" if own.selector == "global" else "fast", opt=0)
    if unoptimized not in defaults_near(own) and (shown := probe.shown(form._replace(configuration=unoptimized))):
        return _grade(probe, shown)
    return Grade(EXPERIMENTAL, form, tuple(obstacles))


def _past_the_optimizer(probe: Probe, grade: Grade) -> Grade:
    witness = grade.form.witness
    for function, copies in harder_to_fold(grade.form.function):
        given = witness and witness._replace(
            arguments={**witness.arguments, **{new: witness.arguments[old] for new, old in copies.items()}}
        )
        shown = probe.shown(grade.form._replace(function=function, witness=given))
        if shown and (defined := without_poison(probe, shown)) and probe.survives_the_optimizer(defined):
            return Grade(ORDINARY, defined)
    return grade


def _reduced_as_ordinary(probe: Probe, found: Case, deadline: float) -> Grade | None:
    """Where reduction has made an ordinary finding unusual, it is done again by steps that keep it ordinary."""
    if not is_default(found.configuration) or found.verdict != probe.case.verdict:
        return None

    def is_ordinary(form: Form) -> bool:
        if not is_default(form.configuration) or unusual_types(form.function):
            return False
        defined = without_poison(probe, form)
        return defined is not None and bool(not form.configuration.opt or probe.survives_the_optimizer(defined))

    def admits(trial: Trial, finding: Finding) -> bool:
        return is_ordinary(Form(trial.function, trial.configuration, Witness.from_evidence(finding.evidence)))

    if not is_ordinary(Probe(probe.toolchain, found).form):
        return None
    again = reduce(probe.toolchain, found, deadline=deadline, admits=admits)
    form = again and without_poison(probe, Probe(probe.toolchain, again).form)
    return Grade(ORDINARY, form) if form else None


def _in_the_form(probe: Probe, form: Form, checks: Sequence[str]) -> Case | None:
    case, toolchain = probe.case, probe.toolchain
    function, witness = renamed(form.function, form.witness, probe.form.function.name)
    names = checks_to_show(case.check, checks)
    [trial] = examine(toolchain, [Subject(function, 1, witness)], form.configuration, names)
    if not (finding := case.matching(trial.findings)):
        return None
    moved = Case.of(with_the_rest(finding, trial), function, form.configuration, toolchain.build)
    return case.model_copy(update={key: getattr(moved, key) for key in ("ir", "configuration", "summary", "evidence")})
