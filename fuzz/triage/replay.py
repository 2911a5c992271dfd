"""Does LLVM still do what a case records?"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.cases.file import CaseFile
from iseldiff.fuzz.relevance.grading import graded
from iseldiff.oracles.checks import CHECKS
from iseldiff.oracles.checks.base import Finding, Subject, Trial
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.errors import InputError, InternalError
from iseldiff.oracles.examine import checks_for, checks_to_show, examine, misprint
from iseldiff.oracles.llvm.builds import InvalidIR
from iseldiff.oracles.toolchain import Toolchain

REPLAY_ROWS = 128
Status = Literal["reproduces", "fixed", "changed", "skipped"]


class Replay(NamedTuple):
    status: Status
    detail: str = ""
    as_recorded: bool = True  # whether LLVM does what the case says that it does, as far as can be told
    finding: Finding | None = None  # what shows now


def replay(toolchain: Toolchain, cases: Sequence[Case]) -> list[Replay]:
    results: dict[int, Replay] = {}
    groups: dict[tuple[Configuration, str], dict[int, Subject]] = defaultdict(dict)
    for index, case in enumerate(cases):
        try:
            groups[case.configuration, case.check][index] = case.subject(toolchain.build, REPLAY_ROWS)
        except (InvalidIR, InputError) as error:
            results[index] = Replay("skipped", f"{toolchain.build} rejects the IR: {str(error).splitlines()[0]}")
    for (configuration, check), subjects in groups.items():
        if obstacle := _obstacle(toolchain, configuration, check):
            results |= dict.fromkeys(subjects, Replay("skipped", obstacle))
            continue
        # Crashes go one to a module: each would only take the others down with it.
        alone = cases[next(iter(subjects))].verdict == "crash"
        for indices in [[index] for index in subjects] if alone else [list(subjects)]:
            trials = examine(toolchain, [subjects[index] for index in indices], configuration, checks_to_show(check))
            results |= {index: _judge(toolchain, cases[index], trial) for index, trial in zip(indices, trials)}
    return [results[index] for index in range(len(cases))]


def update_file(toolchain: Toolchain, path: Path, case: Case, result: Replay) -> bool:
    """Record the outcome of replaying `case` in its file. Gives whether there was anything to record."""
    if result.status == "skipped" or case.status == ("open" if result.status == "reproduces" else result.status):
        return False
    saved = CaseFile.read(path)  # afresh, since a note may have been added meanwhile
    if saved.case.ir != case.ir:
        raise InputError(f"{path}: left as it is, since its IR has changed during the replay")
    saved.record(_updated(toolchain, saved.case, result), path)
    return True


def _updated(toolchain: Toolchain, case: Case, result: Replay) -> Case:
    build = toolchain.build
    if not result.finding:
        return case.model_copy(update={"status": "fixed", "llvm": build.release, "assertions": build.has_assertions})
    found = Case.of(result.finding, case.subject(build).function, case.configuration, build, case.origin)
    return graded(toolchain, found).model_copy(
        update={"note": case.note, "upstream": case.upstream, "ir": case.ir, "variant": case.variant}
    )


def is_assertion(cause: str) -> bool:
    """Whether a crash with this cause takes a build with assertions."""
    return "Assertion" in cause or "UNREACHABLE" in cause


def _obstacle(toolchain: Toolchain, configuration: Configuration, check: str) -> str:
    try:
        toolchain.compiler.validate(configuration)
    except InputError as error:
        return str(error).splitlines()[0]
    return (
        ""
        if checks_for([check], configuration, toolchain)
        else f"the check '{check}' does not apply to {toolchain.build}"
    )


def _judge(toolchain: Toolchain, case: Case, trial: Trial) -> Replay:
    if complaint := misprint(toolchain, trial):
        raise InternalError(f"{case.id}: {complaint}")
    if finding := case.matching(trial.findings):
        return Replay("reproduces", finding.summary, case.status == "open", finding)
    # Where a fault cannot be put to the test, all that is left of it may be a mismatch.
    if trial.findings and not (trial.skipped and case.is_fault and not trial.findings[0].is_fault):
        finding = trial.findings[0]
        excused = case.verdict == finding.verdict and CHECKS[case.check].llvm_is_unchanged(case.evidence, trial)
        return Replay("changed", f"now {finding.verdict}: {finding.summary}", excused, finding)
    if trial.skipped:
        return Replay("skipped", trial.skipped[0])
    if case.assertions and not toolchain.build.has_assertions and is_assertion(case.cause):
        return Replay("skipped", f"{toolchain.build} has no assertions")
    if CHECKS[case.check].llvm_is_unchanged(case.evidence, trial):
        return Replay("fixed", "the model now predicts it")
    return Replay("fixed", "", case.status == "fixed")
