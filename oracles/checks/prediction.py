"""Compare what LLVM selected with what the model predicts. A difference is a `mismatch`, and not yet a bug."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from iseldiff.model.ir.function import Function
from iseldiff.model.mir.alignment import align
from iseldiff.model.mir.compare import Comparison, compare
from iseldiff.model.mir.function import MachineFunction
from iseldiff.model.mir.parser import parse_machine_function
from iseldiff.model.mir.printer import print_instruction, print_instructions
from iseldiff.model.mir.shortcut import compare_as_text
from iseldiff.model.selection import MODELLED_TARGETS, Declined, Prediction, predict, rule_names
from iseldiff.oracles.checks.arbitration import MISSED_OPTIMIZATION, arbitrate, summarize_missed_optimizations
from iseldiff.oracles.checks.base import Bench, Check, Finding, Tallies, Trial
from iseldiff.oracles.checks.summaries import abridged
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.llvm.builds import Build
from iseldiff.oracles.llvm.compiler import SELECTED

AGREEMENT = "agreement"  # keyed "TARGET MEASURE"
RULES = "rules"  # keyed "TARGET RULE"

# Each agreement, and what it is a share of.
MEASURES = {
    "same instructions": "functions",
    "same zero extensions": "with zero extensions",
    "same registers": "functions",
    "same moves after the peephole pass": "with zeroing moves",
}

_PEEPHOLE = "-print-after=aarch64-mi-peephole-opt"
_PEEPHOLE_CAUSE = "ORRWrs after the peephole pass"
_ZEROING_MOVE = re.compile(r"ORRWrs \$wzr, [^,]+, 0\b")
_RULES_NAMED = 8  # in the summary
_ENOUGH_TO_MISS_A_RULE = 20  # functions


def predict_under(function: Function, configuration: Configuration) -> Prediction:
    """Raises `Declined` for a setting that the model does not know and that could change the answer."""
    if setting := _unknown_setting(configuration):
        raise Declined(setting)
    return predict(function, configuration.target)


def _unknown_setting(configuration: Configuration) -> str:
    """The relocation and code models bear only on symbols, and the model takes no function that has one."""
    if configuration.other_triple:
        return "another system's ABI"
    if configuration.selector != "dag":
        return f"selector {configuration.selector}"
    if configuration.opt != 2:
        return f"-O{configuration.opt}"
    if configuration.cpu not in ("", "generic", "x86-64"):
        return "named CPU"
    return "CPU features" if configuration.features else ""


class Model(Check):
    name = "model"

    def applies(self, configuration: Configuration, build: Build) -> bool:
        return configuration.target in MODELLED_TARGETS

    def options(self, configuration: Configuration) -> Sequence[str]:
        """On x86-64 too, where it prints nothing: other options would take another process."""
        return [] if _unknown_setting(configuration) else [_PEEPHOLE]

    def run(self, bench: Bench, trials: Sequence[Trial]) -> None:
        for trial in trials:
            prediction = _check_selection(trial)
            if not (prediction and prediction.drops_needless_moves and _ZEROING_MOVE.search(prediction.listing)):
                continue
            if dump := trial.code.dumps.get(_PEEPHOLE):
                _check_peephole(trial, prediction, dump)
            else:
                trial.skipped.append("no MIR after the peephole pass")

    def llvm_is_unchanged(self, evidence: Mapping[str, Any], trial: Trial) -> bool:
        recorded = parse_machine_function(str(evidence.get("llvm", "")))
        try:
            return compare(recorded, trial.code.mir).same_registers
        except (IndexError, StopIteration):  # the listing has been edited into something that is not MIR
            return False

    def explain(self, bench: Bench, trial: Trial) -> str:
        try:
            prediction = predict_under(trial.function, trial.configuration)
        except Declined:  # which `run` has noted
            return ""
        lines = [*_side_by_side(prediction, trial.code.mir), ""]
        lines.append(_describe(compare(prediction.mir, trial.code.mir)))
        lines += [MISSED_OPTIMIZATION for finding in trial.findings if "missed_optimization" in finding.evidence]
        lines += [f"Zero extension {each.register}: {each.reason}." for each in prediction.zero_extensions]
        lines += [finding.summary for finding in trial.findings if finding.cause == _PEEPHOLE_CAUSE]
        fired = "Rules that fired: " + ", ".join(dict.fromkeys(prediction.fired))
        return "\n".join([*lines, textwrap.fill(fired, 118, subsequent_indent="  ", break_on_hyphens=False)])

    def summarize(self, tallies: Tallies) -> list[str]:
        lines = []
        for target in MODELLED_TARGETS:
            if not (count := tallies[AGREEMENT, f"{target} functions"]):
                continue
            shares = ", ".join(f"{measure} {share:.1%}" for measure, share in agreement(tallies, target).items())
            lines.append(f"Model on {target}: {shares} ({count:,} function{'s' * (count > 1)})")
            if count >= _ENOUGH_TO_MISS_A_RULE and (idle := rules_never_fired(tallies, target)):
                named = abridged(idle, _RULES_NAMED)
                lines.append(f"Rules that never fired on {target}: {len(idle)} of {len(rule_names(target))} ({named})")
        return lines + summarize_missed_optimizations(tallies)


def agreement(tallies: Tallies, target: str) -> dict[str, float]:
    """The share of functions that agree, by each measure that some function was open to."""
    return {
        measure: tallies[AGREEMENT, f"{target} {measure}"] / total
        for measure, among in MEASURES.items()
        if (total := tallies[AGREEMENT, f"{target} {among}"])
    }


def rules_never_fired(tallies: Tallies, target: str) -> list[str]:
    return [name for name in rule_names(target) if not tallies[RULES, f"{target} {name}"]]


def _count(trial: Trial, measure: str, holds: bool = True) -> None:
    if holds:
        trial.tallies[AGREEMENT, f"{trial.configuration.target} {measure}"] = 1


def _check_selection(trial: Trial) -> Prediction | None:
    """Gives the prediction if LLVM selected just that."""
    target = trial.configuration.target
    try:
        prediction = predict_under(trial.function, trial.configuration)
    except Declined as reason:
        trial.skipped.append(f"outside the model: {reason}")
        return None
    for name in prediction.fired:
        trial.tallies[RULES, f"{target} {name}"] = 1
    comparison = compare_as_text(prediction.listing, trial.code.dumps[SELECTED])
    comparison = comparison or compare(prediction.mir, trial.code.mir)
    _count(trial, "functions")
    _count(trial, "same instructions", comparison.same_instructions)
    _count(trial, "same registers", comparison.same_registers)
    if comparison.same_zero_extensions is not None:
        _count(trial, "with zero extensions")
        _count(trial, "same zero extensions", comparison.same_zero_extensions)
    if not comparison.first_difference:
        return prediction
    ours, theirs = comparison.first_difference
    cause = f"{comparison.tags[0]} of {ours}" if ours == theirs else f"{ours} against {theirs}"
    evidence = {"differs": list(comparison.tags), "shorter": comparison.shorter or "neither"}
    _report(trial, cause, _describe(comparison), prediction, evidence)
    return None


def _check_peephole(trial: Trial, prediction: Prediction, after: str) -> None:
    expected = sum(each.move == "ORRWrs" and not each.move_is_dropped for each in prediction.zero_extensions)
    found = len(_ZEROING_MOVE.findall(after))
    _count(trial, "with zeroing moves")
    if expected == found:
        _count(trial, "same moves after the peephole pass")
    else:
        summary = f"The model expects {expected} zeroing ORRWrs after the peephole pass, and LLVM leaves {found}."
        evidence = {"differs": ["zero extension"], "after_peephole": print_instructions(parse_machine_function(after))}
        _report(trial, _PEEPHOLE_CAUSE, summary, prediction, evidence)


def _report(trial: Trial, cause: str, summary: str, prediction: Prediction, evidence: Mapping[str, Any]) -> None:
    listings = {"model": print_instructions(prediction.mir), "llvm": print_instructions(trial.code.mir)}
    mismatch = Finding("mismatch", Model.name, cause, False, summary, {**evidence, **listings})
    trial.findings.append(arbitrate(trial, mismatch, prediction.mir))


def _describe(comparison: Comparison) -> str:
    if not comparison.first_difference:
        return "Same instructions, same registers."
    ours, theirs = comparison.first_difference
    place = f"at {ours}" if ours == theirs else f"the model has {ours} where LLVM has {theirs}"
    shorter = {"model": "; the model's code is shorter", "llvm": "; LLVM's code is shorter"}.get(comparison.shorter, "")
    return f"Different {' and '.join(comparison.tags)}: {place}{shorter}."


def _side_by_side(prediction: Prediction, actual: MachineFunction) -> list[str]:
    """Rows that differ are marked with `!`. Unread flags and memory operands are left out, to keep them short."""

    def brief(mir: MachineFunction) -> list[str]:
        return [
            print_instruction(
                each._replace(
                    implicit_defs=tuple(register for register in each.implicit_defs if "dead" not in register.flags),
                    flags=(),
                    memory="",
                )
            )
            for each in mir.instructions()
        ]

    ours, theirs = brief(prediction.mir), brief(actual)
    table = [(" ", "rule", "model", "LLVM")]
    for left, right, same in align(prediction.mir, actual):
        rule, predicted = ("", "") if left is None else (prediction.rules[left], ours[left])
        table.append((" " if same else "!", rule, predicted, "" if right is None else theirs[right]))
    widths = [max(len(row[column]) for row in table) for column in range(3)]
    return [f"{mark} {a:{widths[1]}}  {b:{widths[2]}} | {c}".rstrip() for mark, a, b, c in table]
