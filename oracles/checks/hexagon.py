"""Predict Hexagon's copy-to-combine pass from the MIR before it, and check that it changes no live value."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

from iseldiff.model.bits import Unsupported
from iseldiff.model.hexagon.combines import FORMS, PredictedCombines, predict
from iseldiff.model.hexagon.machine import COMBINES, TRANSFERS, is_debug, plain
from iseldiff.model.hexagon.values import first_change
from iseldiff.model.mir.function import MachineFunction, MachineInstruction, Register
from iseldiff.model.mir.parser import parse_machine_function
from iseldiff.model.mir.printer import print_instruction
from iseldiff.oracles.checks.base import Check, CheckResult, Finding, Tallies, Trial
from iseldiff.oracles.checks.summaries import commonest, table_of
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.llvm.builds import Build
from iseldiff.oracles.toolchain import Toolchain

PASS = "hexagon-copy-combine"
BEFORE, AFTER = f"-print-before={PASS}", f"-print-after={PASS}"
FUNCTIONS, SEEN, PAIRS = "hexagon functions", "hexagon forms", "hexagon pairs"
_OF_THE_PASS = (*COMBINES, "CONST64")


class HexagonCombines(Check):
    name = "hexagon"
    headline = "in a run"

    def applies(self, configuration: Configuration, build: Build) -> bool:
        return configuration.target == "hexagon"

    def options(self, configuration: Configuration) -> Sequence[str]:
        return [BEFORE, AFTER]

    def judge(self, toolchain: Toolchain, trial: Trial) -> CheckResult | None:
        if stages := _stages(trial):
            return _judge(trial, *stages)
        return CheckResult(skipped=["combines not checked: the pass did not run"])

    def last_pass(self, configuration: Configuration) -> str:
        return PASS

    def llvm_is_unchanged(self, evidence: Mapping[str, Any], trial: Trial) -> bool:
        stages = _stages(trial)
        return bool(stages and "predicted" in evidence and evidence.get("after") == _listing(stages[1]))

    def explain(self, toolchain: Toolchain, trial: Trial) -> str:
        if not (stages := _stages(trial)):
            return ""
        prediction = _predict(trial, stages[0])
        titled = zip(("Before the pass", "Predicted", "LLVM"), (stages[0], prediction.mir, stages[1]))
        columns = [[title, *_listing(mir).splitlines()] for title, mir in titled]
        widths = [max(map(len, column)) + 3 for column in columns]
        lines = ["".join(map(str.ljust, row, widths)).rstrip() for row in zip_longest(*columns, fillvalue="")]
        for first, second, reason, combined in prediction.decisions:
            lines.append(
                f"`{_line(first)}` and `{_line(second)}`: {combined.opcode if combined else 'apart'}, {reason}"
            )
        return "\n".join(["Hexagon copy-to-combine (compiled, not executed):", *lines])

    def summarize(self, tallies: Tallies) -> list[str]:
        agreed = tallies[FUNCTIONS, "predicted"]
        if not (total := agreed + tallies[FUNCTIONS, "not predicted"]):
            return []
        forms = dict.fromkeys([*(form.opcode for form in FORMS), *table_of(tallies, SEEN)])
        return [
            f"Hexagon (compiled, not executed): the model predicted {agreed:,} of {total:,} ({agreed / total:.2%}).",
            f"  Combines that LLVM made: {', '.join(f'{form} {tallies[SEEN, form]:,}' for form in forms)}",
            f"  Pairs of transfers: {commonest(table_of(tallies, PAIRS)) or 'none'}",
        ]


def _stages(trial: Trial) -> tuple[MachineFunction, MachineFunction] | None:
    dumps = trial.code.dumps
    if BEFORE not in dumps or AFTER not in dumps:
        return None
    return parse_machine_function(dumps[BEFORE]), parse_machine_function(dumps[AFTER])


def _predict(trial: Trial, before: MachineFunction) -> PredictedCombines:
    attributes = trial.function.attributes
    if "optnone" in attributes:
        return PredictedCombines(before, [])
    return predict(before, trial.configuration.opt, "optsize" in attributes)


def _judge(trial: Trial, before: MachineFunction, after: MachineFunction) -> CheckResult:
    result = CheckResult()
    try:
        change = first_change(before, after)
    except Unsupported as reason:
        change = None
        result.skipped.append(f"live registers not compared: {reason}")
    if change:
        summary = f"at {change.place}, {change.register} holds {change.after} and should hold {change.before}"
        evidence = {"before": _listing(before), "after": _listing(after)}
        cause = "copy-to-combine changes a live register"
        result.findings.append(Finding("miscompile", HexagonCombines.name, cause, False, summary, evidence))
    prediction = _predict(trial, before)
    for decision in prediction.decisions:
        result.tallies[PAIRS, decision.reason] += 1
    for mir, sign in (before, -1), (after, 1):
        for instruction in mir.instructions():
            if instruction.opcode in _OF_THE_PASS:
                result.tallies[SEEN, instruction.opcode] += sign
    pairs = zip_longest(_code(prediction.mir), _code(after), fillvalue=MachineInstruction("nothing"))
    difference = next((pair for pair in pairs if pair[0] != pair[1]), None)
    result.tallies[FUNCTIONS, "not predicted" if difference else "predicted"] += 1
    if difference and not change:
        ours, theirs = (each.opcode if each.opcode in (*_OF_THE_PASS, *TRANSFERS) else "other" for each in difference)
        cause = f"predicted {ours}, LLVM has {theirs}" if ours != theirs else f"operands of {ours}"
        summary = f"predicted `{_line(difference[0])}`, LLVM has `{_line(difference[1])}`"
        evidence = {"before": _listing(before), "predicted": _listing(prediction.mir), "after": _listing(after)}
        result.findings.append(Finding("mismatch", HexagonCombines.name, cause, False, summary, evidence))
    return result


def _bare(instruction: MachineInstruction) -> MachineInstruction:
    operands = [plain(each) for each in instruction.operands if not (isinstance(each, str) and each[:1] == "<")]
    return MachineInstruction(instruction.opcode, tuple(Register(each.name) for each in instruction.defs), (*operands,))


def _code(mir: MachineFunction) -> list[MachineInstruction]:
    return [_bare(each) for each in mir.instructions() if not is_debug(each)]


def _line(instruction: MachineInstruction) -> str:
    return print_instruction(_bare(instruction))


def _listing(mir: MachineFunction) -> str:
    lines = []
    for block in mir.blocks:
        lines += [f"{block.label[1:]}:", *(f"  {_line(each)}" for each in block.instructions if not is_debug(each))]
    return "\n".join([*lines, ""])
