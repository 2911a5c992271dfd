"""Compile some functions under one configuration, and run checks on them."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from iseldiff.model.ir.function import Function
from iseldiff.model.ir.printer import print_function, print_module
from iseldiff.model.targets import ARCHITECTURES, target_named
from iseldiff.oracles.checks import CHECKS
from iseldiff.oracles.checks.base import Check, Finding, Subject, Trial
from iseldiff.oracles.checks.baseline import FIXED, label_findings
from iseldiff.oracles.checks.crash import VERIFY, Crashes, Verifier, crash_finding
from iseldiff.oracles.checks.execution import Execution
from iseldiff.oracles.checks.prediction import Model
from iseldiff.oracles.checks.proof import Proof, ProofOfMismatches
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.llvm.builds import InvalidIR
from iseldiff.oracles.llvm.compiler import Compiled
from iseldiff.oracles.llvm.coverage.breakpoints import Breakpoints
from iseldiff.oracles.llvm.failures import Crash, Refusal
from iseldiff.oracles.toolchain import Toolchain

INVALID = "not compiled: this LLVM rejects the IR"
_TARGET_INTRINSIC = re.compile(rf"@llvm\.({'|'.join(ARCHITECTURES)})\.")


def checks_for(names: Collection[str], configuration: Configuration, toolchain: Toolchain) -> list[Check]:
    checks = [check for name, check in CHECKS.items() if name in names]
    if {Model.name, Execution.name} <= set(names) and Proof.name not in names:  # a counterexample needs to be run
        checks.append(ProofOfMismatches())
    checks = [check for check in checks if check.for_any_abi or not configuration.other_triple]
    checks = [check for check in checks if toolchain.baseline or not check.needs_baseline]
    return [check for check in checks if check.applies(configuration, toolchain.build)]


def checks_to_show(check: str, others: Collection[str] = ()) -> set[str]:
    """The names of those to run for a finding of `check`. A function near it may always crash instead."""
    return {check, Crashes.name, *(name for name in others if not CHECKS[name].is_dear)}


def examine(
    toolchain: Toolchain,
    subjects: Sequence[Subject],
    configuration: Configuration,
    names: Collection[str],
    options: Sequence[str] = (),
    breakpoints: Breakpoints | None = None,
) -> list[Trial]:
    """One trial for each subject, with its findings highest first. `names` are those of the checks to run."""
    checks = checks_for(names, configuration, toolchain)
    trials = [Trial(subject.under(configuration, toolchain), configuration) for subject in subjects]
    if toolchain.baseline:
        toolchain.baseline.compiler.patience = toolchain.compiler.patience
        for trial, earlier in zip(trials, examine(toolchain.baseline, subjects, configuration, names, options)):
            trial.baseline = earlier
    options = list(dict.fromkeys([*(option for check in checks for option in check.options(configuration)), *options]))
    for trial in trials:
        if _is_foreign(trial.function, configuration):
            trial.skipped.append("not compiled: another target's intrinsic")
        elif _needs_x87(trial.function, configuration):
            trial.skipped.append("not compiled: x86_fp80 on another target")
    crashed = _compile(toolchain, [trial for trial in trials if not trial.skipped], options, breakpoints)
    if VERIFY in options and crashed:
        # Compile these again without the verifier: their code may also be wrong, which is the higher verdict.
        again = _compile(
            toolchain, [trial for trial, _ in crashed], [each for each in options if each != VERIFY], breakpoints
        )
        for trial, crash in crashed:
            if not any(trial is other and crash.cause == plain.cause for other, plain in again):
                trial.findings.append(crash_finding(crash, Verifier.name))
        crashed = again
    for trial, crash in crashed:
        if Crashes.name in names:
            trial.findings.insert(0, crash_finding(crash, Crashes.name))
        else:
            trial.skipped.append("not compiled: LLVM crashed")
    if compiled := [trial for trial in trials if trial.compiled]:
        for check in checks:
            check.apply(toolchain, compiled)
    if toolchain.baseline:
        for trial in trials:
            label_findings(trial, str(toolchain.baseline.build))
    return trials


def with_the_rest(finding: Finding, trial: Trial) -> Finding:
    """One fault gives one finding, with what the other checks saw attached."""
    others = [other for other in trial.findings if other is not finding and other.is_fault]
    others = [other for other in others if (other.label == FIXED) == (finding.label == FIXED)]
    also = {other.verdict: other.summary for other in others}
    return finding._replace(evidence={**finding.evidence, "also": also}) if also else finding


def misprint(toolchain: Toolchain, trial: Trial) -> str:
    """For a function that LLVM has read: its complaint, if our text of it is no longer valid IR.

    Of two builds one may rightly reject what is too new for it, or too old.
    """
    if INVALID not in trial.skipped:
        return ""
    text, complaints = print_module([trial.function]), []
    for each in filter(None, (toolchain, toolchain.baseline)):
        try:
            each.build.normalize(text.encode())
        except InvalidIR as complaint:
            complaints.append(str(complaint).strip())
        else:
            return ""
    return f"{toolchain.build} accepts @{trial.function.name}, but not as iseldiff prints it:\n{complaints[0]}"


def _is_foreign(function: Function, configuration: Configuration) -> bool:
    own = target_named(configuration.target).intrinsic_prefix
    declared = " ".join(f"@{each.name}" for each in function.module.functions)
    return any(prefix != own for prefix in _TARGET_INTRINSIC.findall(declared))


def _needs_x87(function: Function, configuration: Configuration) -> bool:
    is_x86 = target_named(configuration.target).intrinsic_prefix == "x86"
    return not is_x86 and any("x86_fp80" in print_function(each) for each in function.definitions)


def _compile(
    toolchain: Toolchain, trials: Sequence[Trial], options: Sequence[str], breakpoints: Breakpoints | None
) -> list[tuple[Trial, Crash]]:
    if not trials:
        return []
    configuration, crashed = trials[0].configuration, []
    results = toolchain.compiler.compile(
        [each.function for each in trials], configuration, options, breakpoints=breakpoints
    )
    for trial, result in zip(trials, results):
        trial.blocks = frozenset() if isinstance(result, InvalidIR) else result.blocks
        if isinstance(result, Compiled):
            trial.compiled = result
            trial.tallies["selector", f"{configuration.selector}{' with fallback' * result.fell_back}"] += 1
        elif isinstance(result, Crash):
            crashed.append((trial, result))
        else:
            trial.skipped.append(f"not compiled: {result.reason}" if isinstance(result, Refusal) else INVALID)
    return crashed
