"""A finding becomes a case if it shows again alone. One that does not is kept too: it may need its neighbours."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from iseldiff.fuzz.cases.case import Case
from iseldiff.model.ir.names import with_globals_renamed
from iseldiff.oracles.checks import CHECKS
from iseldiff.oracles.checks.base import Subject, Trial
from iseldiff.oracles.checks.baseline import FIXED
from iseldiff.oracles.checks.crash import Crashes, Verifier, crash_finding
from iseldiff.oracles.examine import examine, with_the_rest
from iseldiff.oracles.llvm.units import names_in_unit
from iseldiff.oracles.toolchain import Toolchain

NOT_ALONE = "a finding that did not reproduce alone"


class Unconfirmed(NamedTuple):
    case: Case  # its IR is the whole module that it failed in
    reason: str
    seen_twice: bool = False  # wrong code that is, which no accident explains


def confirm(toolchain: Toolchain, trial: Trial, others: Sequence[Trial], origin: str = "") -> Case | Unconfirmed:
    """The trial's highest finding. `others` are all the trials that were examined with it."""
    finding = trial.findings[0]
    case = Case.of(with_the_rest(finding, trial), trial.function, trial.configuration, toolchain.build, origin)
    if finding.verdict in ("crash", "mismatch"):  # the one was found alone, and the other is no fault
        return case
    [alone] = examine(toolchain, [Subject(trial.function, witness=case.witness)], trial.configuration, {finding.check})
    if case.matching(alone.findings):
        return case
    for other in alone.findings:
        if (other.verdict, other.label) == (finding.verdict, finding.label):
            return Case.of(other, trial.function, trial.configuration, toolchain.build, origin)
    trial.skipped.append(NOT_ALONE)
    code = (trial.baseline if trial.baseline and finding.label == FIXED else trial).code
    evidence: dict[str, object] = {"function": f"@{code.symbol}", **case.evidence}
    if "memory" in evidence:  # the globals have other names in the module
        names = names_in_unit(trial.function, code.symbol)
        evidence["memory"] = {with_globals_renamed(at, names): data for at, data in case.evidence["memory"].items()}
    kept = case.model_copy(update={"ir": code.module, "evidence": evidence})
    if _shows_again(toolchain, case, trial, others):
        return Unconfirmed(kept, "it shows in its module each time, and not alone", seen_twice=True)
    return Unconfirmed(kept, "it showed once, and not alone")


def _shows_again(toolchain: Toolchain, case: Case, trial: Trial, others: Sequence[Trial]) -> bool:
    if CHECKS[case.check].is_dear:
        return False
    subjects = [each.subject for each in others if each.compiled and each.code.module == trial.code.module]
    again = examine(toolchain, subjects, trial.configuration, {case.check})
    return any(each.subject is trial.subject and case.matching(each.findings) for each in again)


def crashes_in_company(toolchain: Toolchain, trials: Sequence[Trial], origin: str = "") -> list[Unconfirmed]:
    found = []
    for trial in trials:
        if trial.compiled and trial.compiled.crash_in_company:
            crash, module = trial.compiled.crash_in_company
            check = Verifier.name if crash.cause.startswith("Bad machine code") else Crashes.name
            finding = crash_finding(crash._replace(generic=False), check)
            case = Case.of(finding, trial.function, trial.configuration, toolchain.build, origin)
            trial.skipped.append(NOT_ALONE)
            found.append(Unconfirmed(case.model_copy(update={"ir": module}), "none of its functions crashes alone"))
    return found
