"""Predict AArch64's lookup in two tables."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from iseldiff.model.mir.compare import compare
from iseldiff.model.mir.function import MachineFunction
from iseldiff.model.mir.printer import print_instructions
from iseldiff.model.selection import Declined
from iseldiff.model.shuffles.table_lookup import predict_table_lookup
from iseldiff.oracles.checks.base import CheckResult, Finding, Trial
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


def judge(trial: Trial) -> CheckResult:
    result = CheckResult()
    if isinstance(predicted := _predicted_lookup(trial), str):
        if _LOOKUP in trial.code.dumps[SELECTED]:
            count(result, LOOKUPS, OUTSIDE)
            result.skipped.append(f"table lookup not predicted: {predicted}")
        return result
    actual = trial.code.mir
    comparison = compare(predicted, actual)
    agrees = comparison.same_registers and predicted.constants == actual.constants
    count(result, LOOKUPS, AGREES if agrees else DIFFERS)
    if not agrees:
        opcodes = comparison.first_difference
        cause = (
            f"table lookup: {comparison.tags[0]}, {' against '.join(opcodes)}" if opcodes else "table lookup: indices"
        )
        evidence = {"predicted": _listed(predicted), "actual": _listed(actual)}
        result.findings.append(Finding("mismatch", NAME, cause, False, cause, evidence))
    return result


def _listed(mir: MachineFunction) -> str:
    constants = (f"%const.{index} = {constant}\n" for index, constant in enumerate(mir.constants))
    return "".join(constants) + print_instructions(mir)
