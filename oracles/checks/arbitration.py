"""Who is right, when the model and LLVM differ? The prediction goes through the same semantics as LLVM's MIR."""

from __future__ import annotations

from collections import Counter

from iseldiff.model.bits import Unsupported
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.printer import print_function
from iseldiff.model.mir.function import MachineFunction
from iseldiff.model.mir.printer import print_machine_function
from iseldiff.oracles.checks.base import CheckResult, Finding, Subject, Tallies, Trial
from iseldiff.oracles.checks.summaries import commonest, table_of
from iseldiff.oracles.errors import InternalError
from iseldiff.oracles.execution.expectation import Expectation
from iseldiff.oracles.llvm.selector_input import selected_code
from iseldiff.oracles.simulation import is_wrong, runnable, simulate

TABLE = "missed optimizations"  # keyed by the mismatch's cause
MISSED_OPTIMIZATION = "Both are right, so this is a possible missed optimization."
_MISSED = "missed_optimization"  # its key in the evidence


def arbitrate(trial: Trial, mismatch: Finding, source: Function, predicted: MachineFunction) -> CheckResult:
    """Judge both sides on the usual inputs, and give the mismatch with what that shows.

    The model answers only for `source`, which it started from. LLVM's own passes may have spoilt that already.
    """
    target = trial.configuration.target
    try:
        if source is trial.function:
            require_right_code(trial.subject, predicted, target)
        elif not _is_right_as_executed(trial, predicted):
            require_right_code(Subject(source), predicted, target)
        actual = selected_code(trial.function, trial.code)
        is_shorter = mismatch.evidence.get("shorter") == "model"
        if not is_shorter or _wrong_row(runnable(trial.subject.expectation), actual, target) is not None:
            return CheckResult([mismatch])
    except Unsupported as reason:
        return CheckResult([mismatch], [f"mismatch not judged: {reason}"])
    summary, evidence = f"{mismatch.summary} {MISSED_OPTIMIZATION}", {_MISSED: True, **mismatch.evidence}
    missed = mismatch._replace(summary=summary, evidence=evidence)
    return CheckResult([missed], tallies=Counter({(TABLE, mismatch.cause): 1}))


def _is_right_as_executed(trial: Trial, predicted: MachineFunction) -> bool:
    """The inputs that the compiled code ran on are at hand, and new ones would cost far more than the simulation."""
    return (
        trial.executed
        and _wrong_row(runnable(trial.subject.expectation), predicted, trial.configuration.target) is None
    )


def withdraw_missed_optimization(result: CheckResult, mismatch: Finding) -> None:
    """For when a proof finds a fault in LLVM's code that the inputs did not."""
    if _MISSED in mismatch.evidence:
        summary = mismatch.summary.removesuffix(MISSED_OPTIMIZATION).strip()
        evidence = {key: value for key, value in mismatch.evidence.items() if key != _MISSED}
        result.findings.append(mismatch._replace(summary=summary, evidence=evidence))
        result.tallies[TABLE, mismatch.cause] -= 1
        result.withdrawn = [mismatch]


def require_right_code(subject: Subject, predicted: MachineFunction, target: str) -> None:
    """Wrong code from the model is our fault. Raises `Unsupported` if the prediction cannot be judged."""
    expectation = runnable(subject.expectation)
    if (row := _wrong_row(expectation, predicted, target)) is not None:
        raise InternalError(
            f"the model predicts wrong code for {target}, on {expectation.witness(row).as_evidence()}:\n"
            f"{print_function(subject.function)}{print_machine_function(predicted)}"
        )


def summarize_missed_optimizations(tallies: Tallies) -> list[str]:
    causes = table_of(tallies, TABLE)
    if not (total := causes.total()):
        return []
    return [f"Possible missed optimizations, where the model is right and shorter: {total:,} ({commonest(causes, 3)})"]


def _wrong_row(expectation: Expectation, mir: MachineFunction, target: str) -> int | None:
    suspects = simulate(mir, target, expectation)
    return next((row for row, observed in suspects.items() if is_wrong(expectation, row, observed)), None)
