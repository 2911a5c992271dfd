"""Compare what LLVM selected with what the model predicts. A difference is a `mismatch`, and not yet a bug."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from iseldiff.model.ir.function import Function
from iseldiff.model.mir.compare import Comparison, compare, compare_blocks, summed
from iseldiff.model.mir.function import MachineFunction
from iseldiff.model.mir.parser import parse_machine_function
from iseldiff.model.mir.printer import print_instructions
from iseldiff.model.selection import (
    MODELLED_TARGETS,
    Declined,
    Options,
    Prediction,
    predict,
    predict_blocks,
    rule_names,
)
from iseldiff.oracles.checks.arbitration import MISSED_OPTIMIZATION, arbitrate, summarize_missed_optimizations
from iseldiff.oracles.checks.base import SELECTION, Check, CheckResult, Finding, Tallies, Trial
from iseldiff.oracles.checks.side_by_side import rules_by_origin, side_by_side
from iseldiff.oracles.checks.summaries import abridged
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.llvm.builds import Build
from iseldiff.oracles.llvm.compiler import Compiled
from iseldiff.oracles.llvm.selector_input import PRINT_INPUT, selected_code, selector_input
from iseldiff.oracles.toolchain import Toolchain

AGREEMENT = "agreement"  # keyed "TARGET MEASURE"
RULES = "rules"  # keyed "TARGET RULE"

# Each agreement, and what it is a share of.
MEASURES = {
    "same instructions": "functions",
    "same zero extensions": "with zero extensions",
    "same registers": "functions",
    "same moves after the peephole pass": "with zeroing moves",
    "same blocks": "blocks",
}

_PEEPHOLE = "-print-after=aarch64-mi-peephole-opt"
_PEEPHOLE_CAUSE = "ORRWrs after the peephole pass"
_ZEROING_MOVE = re.compile(r"ORRWrs \$wzr, [^,]+, 0\b")
_RULES_NAMED = 8  # in the summary
_ENOUGH_TO_MISS_A_RULE = 20  # functions


class Verdict(NamedTuple):
    """A prediction, held against LLVM's code."""

    function: Function  # that the model started from
    prediction: Prediction
    actual: MachineFunction
    blocks: list[Comparison]  # for those that the model has predicted

    @property
    def overall(self) -> Comparison:
        return summed(self.blocks)


def hold_to_the_model(function: Function, configuration: Configuration, code: Compiled) -> Verdict:
    """The model starts from the IR as it reaches the selector. Raises `Declined` if it can predict no block of it."""
    options, actual = options_for(configuration), selected_code(function, code)
    if len(function.blocks) == 1:  # mostly LLVM has left it as it was, and what it prints need not be read
        with suppress(Declined):
            verdict = _held_against(function, predict(function, configuration.target, options), actual)
            if verdict.overall.same_registers:
                return verdict
    if not (prepared := selector_input(function, code)):
        return _held_against(function, predict(function, configuration.target, options), actual)
    prediction = predict_blocks(prepared, configuration.target, options)
    if len(prediction.declined) == len(prepared.blocks):
        raise Declined(next(iter(prediction.declined.values())))
    return _held_against(prepared, prediction, actual)


def _held_against(function: Function, prediction: Prediction, actual: MachineFunction) -> Verdict:
    blocks = compare_blocks(prediction.mir, actual)
    if prediction.declined:
        blocks = [each for each, block in zip(blocks, function.blocks) if block.label not in prediction.declined]
    return Verdict(function, prediction, actual, blocks)


def options_for(configuration: Configuration) -> Options:
    """Raises `Declined` for a setting that the model knows nothing of."""
    if configuration.other_triple:
        raise Declined("another system's ABI")
    if configuration.selector != "dag":
        raise Declined(f"selector {configuration.selector}")
    if configuration.opt != 2:
        raise Declined(f"-O{configuration.opt}")
    return Options(configuration.cpu, configuration.features, configuration.reloc, configuration.code_model)


def judge_trial(trial: Trial) -> Verdict:
    return hold_to_the_model(trial.function, trial.configuration, trial.code)


class Model(Check):
    name = "model"

    def applies(self, configuration: Configuration, build: Build) -> bool:
        return configuration.target in MODELLED_TARGETS

    def options(self, configuration: Configuration) -> Sequence[str]:
        """The peephole pass on x86-64 too, where it prints nothing: other options would take another process."""
        with suppress(Declined):
            options_for(configuration)
            return [_PEEPHOLE, PRINT_INPUT]
        return []

    def judge(self, toolchain: Toolchain, trial: Trial) -> CheckResult | None:
        target = trial.configuration.target
        try:
            verdict = judge_trial(trial)
        except Declined as reason:
            blocks = len(trial.function.blocks) * bool(self.options(trial.configuration))
            result = CheckResult(skipped=[f"outside the model: {reason}"])
            _count(result.tallies, target, {"blocks": blocks})
            return result
        if not verdict.overall.same_registers:
            result = _report_mismatch(trial, verdict)
        elif verdict.prediction.drops_needless_moves and len(verdict.actual.blocks) == 1:
            result = _check_peephole(trial, verdict)
        else:
            result = CheckResult()
        for why in dict.fromkeys(verdict.prediction.declined.values()):
            result.skipped.append(f"a block outside the model: {why}")
        _count_agreement(result.tallies, target, verdict)
        return result

    def last_pass(self, configuration: Configuration) -> str:
        return SELECTION

    def llvm_is_unchanged(self, evidence: Mapping[str, Any], trial: Trial) -> bool:
        recorded, actual = (
            parse_machine_function(str(evidence.get("llvm", ""))),
            selected_code(trial.function, trial.code),
        )
        try:
            return compare(recorded, parse_machine_function(print_instructions(actual))).same_registers
        except (IndexError, StopIteration):  # the listing has been edited into something that is not MIR
            return False

    def explain(self, toolchain: Toolchain, trial: Trial) -> str:
        try:
            verdict = judge_trial(trial)
        except Declined:  # which `run` has noted
            return ""
        prediction = verdict.prediction
        lines = [*side_by_side(verdict.function, prediction, verdict.actual), "", _describe(verdict.overall)]
        lines += [MISSED_OPTIMIZATION for finding in trial.findings if "missed_optimization" in finding.evidence]
        lines += [f"Zero extension {each.register}: {each.reason}." for each in prediction.zero_extensions]
        lines += [finding.summary for finding in trial.findings if finding.cause == _PEEPHOLE_CAUSE]
        lines += ["", "Rules that fired, by the part of LLVM that they mirror:"]
        for origin, names in rules_by_origin(prediction, trial.configuration.target).items():
            text = f"{origin}: {', '.join(names)}"
            lines.append(
                textwrap.fill(text, 118, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False)
            )
        return "\n".join(lines)

    def summarize(self, tallies: Tallies) -> list[str]:
        lines = []
        for target in MODELLED_TARGETS:
            count, blocks = (tallies[AGREEMENT, f"{target} {each}"] for each in ("functions", "blocks"))
            if not count + tallies[AGREEMENT, f"{target} same blocks"]:
                continue
            shares = ", ".join(f"{measure} {share:.1%}" for measure, share in agreement(tallies, target).items())
            among = f"{count:,} function{'s' * (count != 1)}, {blocks:,} block{'s' * (blocks != 1)}"
            lines.append(f"Model on {target}: {shares} ({among})")
            if count >= _ENOUGH_TO_MISS_A_RULE and (idle := rules_never_fired(tallies, target)):
                named = abridged(idle, _RULES_NAMED)
                lines.append(f"Rules that never fired on {target}: {len(idle)} of {len(rule_names(target))} ({named})")
        return lines + summarize_missed_optimizations(tallies)


def agreement(tallies: Tallies, target: str) -> dict[str, float]:
    """The share that agrees, by each measure that something was open to."""
    return {
        measure: tallies[AGREEMENT, f"{target} {measure}"] / total
        for measure, among in MEASURES.items()
        if (total := tallies[AGREEMENT, f"{target} {among}"])
    }


def rules_never_fired(tallies: Tallies, target: str) -> list[str]:
    return [name for name in rule_names(target) if not tallies[RULES, f"{target} {name}"]]


def _count(tallies: Tallies, target: str, counts: Mapping[str, int | None]) -> None:
    for measure, count in counts.items():
        if count:
            tallies[AGREEMENT, f"{target} {measure}"] = int(count)


def _count_agreement(tallies: Tallies, target: str, verdict: Verdict) -> None:
    """A block outside the model counts as a miss among the blocks. Its function is counted as a skip."""
    declined, overall = verdict.prediction.declined, verdict.overall
    counts: dict[str, int | None] = {
        "blocks": len(verdict.blocks) + len(declined),
        "same blocks": sum([each.same_instructions for each in verdict.blocks]),
    }
    if not declined:
        counts |= {
            "functions": 1,
            "same instructions": overall.same_instructions,
            "same registers": overall.same_registers,
            "with zero extensions": overall.same_zero_extensions is not None,
            "same zero extensions": overall.same_zero_extensions,
        }
    _count(tallies, target, counts)
    for name in verdict.prediction.fired:
        tallies[RULES, f"{target} {name}"] = 1


def _report_mismatch(trial: Trial, verdict: Verdict) -> CheckResult:
    comparison = verdict.overall
    assert comparison.first_difference
    ours, theirs = comparison.first_difference
    cause = f"{comparison.tags[0]} of {ours}" if ours == theirs else f"{ours} against {theirs}"
    evidence = {"differs": list(comparison.tags), "shorter": comparison.shorter or "neither"}
    return _report(trial, cause, _describe(comparison), verdict, evidence)


def _check_peephole(trial: Trial, verdict: Verdict) -> CheckResult:
    """In one block only, since the passes before it move code between blocks."""
    if not (moves := [each for each in verdict.prediction.zero_extensions if each.move == "ORRWrs"]):
        return CheckResult()
    if not (after := trial.code.dumps.get(_PEEPHOLE)):
        return CheckResult(skipped=["no MIR after the peephole pass"])
    expected, found = sum(not each.move_is_dropped for each in moves), len(_ZEROING_MOVE.findall(after))
    result, counts = CheckResult(), {"with zeroing moves": 1, "same moves after the peephole pass": expected == found}
    if expected != found:
        summary = f"The model expects {expected} zeroing ORRWrs after the peephole pass, and LLVM leaves {found}."
        evidence = {"differs": ["zero extension"], "after_peephole": print_instructions(parse_machine_function(after))}
        result = _report(trial, _PEEPHOLE_CAUSE, summary, verdict, evidence)
    _count(result.tallies, trial.configuration.target, counts)
    return result


def _report(trial: Trial, cause: str, summary: str, verdict: Verdict, evidence: Mapping[str, Any]) -> CheckResult:
    listings = {"model": print_instructions(verdict.prediction.mir), "llvm": print_instructions(verdict.actual)}
    mismatch = Finding("mismatch", Model.name, cause, False, summary, {**evidence, **listings})
    return arbitrate(trial, mismatch, verdict.function, verdict.prediction.mir)


def _describe(comparison: Comparison) -> str:
    if not comparison.first_difference:
        return "Same instructions, same registers."
    ours, theirs = comparison.first_difference
    place = f"at {ours}" if ours == theirs else f"the model has {ours} where LLVM has {theirs}"
    shorter = {"model": "; the model's code is shorter", "llvm": "; LLVM's code is shorter"}.get(comparison.shorter, "")
    return f"Different {' and '.join(comparison.tags)}: {place}{shorter}."
