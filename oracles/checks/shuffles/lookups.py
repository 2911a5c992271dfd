"""Predict AArch64's lookup in two tables."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from iseldiff.model.mir.compare import compare
from iseldiff.model.mir.function import MachineFunction
from iseldiff.model.mir.printer import print_instructions
from iseldiff.model.selection import Declined
from iseldiff.model.shuffles.table_lookup import predict_table_lookup
from iseldiff.oracles.checks.base import Finding, Trial
from iseldiff.oracles.checks.shuffles.outcomes import (
    AGREES,
    DIFFERS,
    LOOKUPS,
    NAME,
    OUTSIDE,
    count,
)
from iseldiff.oracles.llvm.compiler import SELECTED
from iseldiff.oracles.toolchain import Toolchain

_LOOKUP = "TBLv16i8Two"


def check(toolchain: Toolchain, trials: Sequence[Trial]) -> None:
    for trial in trials:
        _judge(trial)


def llvm_is_unchanged(evidence: Mapping[str, Any], trial: Trial) -> bool:
    return evidence.get("actual") == _listed(trial.code.mir)


def explain(toolchain: Toolchain, trial: Trial) -> str:
    predicted = _predicted_lookup(trial)
    return "" if isinstance(predicted, str) else f"Predicted table lookup:\n{_listed(predicted)}"


def _predicted_lookup(trial: Trial) -> MachineFunction | str:
    try:
        return predict_table_lookup(trial.function)
    except Declined as reason:
        return str(reason)


def _judge(trial: Trial) -> None:
    if isinstance(predicted := _predicted_lookup(trial), str):
        if _LOOKUP in trial.code.dumps[SELECTED]:
            count(trial, LOOKUPS, OUTSIDE)
            trial.skipped.append(f"table lookup not predicted: {predicted}")
        return
    actual = trial.code.mir
    comparison = compare(predicted, actual)
    agrees = comparison.same_registers and predicted.constants == actual.constants
    count(trial, LOOKUPS, AGREES if agrees else DIFFERS)
    if not agrees:
        opcodes = comparison.first_difference
        cause = (
            f"table lookup: {comparison.tags[0]}, {' against '.join(opcodes)}" if opcodes else "table lookup: indices"
        )
        evidence = {"predicted": _listed(predicted), "actual": _listed(actual)}
        trial.findings.append(Finding("mismatch", NAME, cause, False, cause, evidence))


def _listed(mir: MachineFunction) -> str:
    constants = (f"%const.{index} = {constant}\n" for index, constant in enumerate(mir.constants))
    return "".join(constants) + print_instructions(mir)
