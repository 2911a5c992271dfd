"""Two builds: say whose each finding is, and find where they select different code.

A change of code is a `mismatch` in which the baseline takes the place of the model, so it never fails a run.
"""

from __future__ import annotations

import difflib
import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import count
from typing import Any

from iseldiff.model.mir.compare import NOTHING, compare
from iseldiff.model.mir.function import MachineFunction, MachineInstruction
from iseldiff.model.mir.printer import print_instruction
from iseldiff.model.selection import Declined
from iseldiff.oracles.checks.base import SELECTION, Check, CheckResult, Finding, Label, Tallies, Trial
from iseldiff.oracles.checks.prediction import judge_trial
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.elf import SymbolTable, sections_of
from iseldiff.oracles.llvm.compiler import SELECTED, Compiled
from iseldiff.oracles.toolchain import Toolchain

LABELS: tuple[Label, ...] = ("new", "shared", "fixed", "changed")  # most pressing first
NEW, SHARED, FIXED, CHANGED = LABELS
CHANGES, KINDS = "changes", "kinds of change"  # tables
COSTS, RENAMINGS = "instructions added", "changes to the same machine code"  # two more, by kind

_FREE = ("COPY", "PHI", "IMPLICIT_DEF", "INSERT_SUBREG", "SUBREG_TO_REG", "REG_SEQUENCE", "ADJCALLSTACK", "LIFETIME")
_CONTEXT_LINES = 3
_VIRTUAL = re.compile(r"(?<=%)\d+")  # the number of a virtual register


def rank(label: str) -> int:
    """Without a baseline every finding is as good as new."""
    return LABELS.index(label or NEW)


def instructions_added(evidence: Mapping[str, Any]) -> int | None:
    """None unless the evidence is that of changed code."""
    match evidence.get("instructions"):
        case {"before": int(before), "after": int(after)}:
            return after - before
    return None


def label_findings(trial: Trial, baseline: str) -> None:
    """The faults of the baseline that are gone become findings of the trial too. `baseline` names that build."""
    assert trial.baseline
    ours, theirs = ({(each.verdict, each.check) for each in side.findings} for side in (trial, trial.baseline))
    labelled = [
        (each, each.label or (SHARED if (each.verdict, each.check) in theirs else NEW)) for each in trial.findings
    ]
    if trial.compiled and (trial.executed or not trial.baseline.executed):
        gone = (each for each in trial.baseline.findings if (each.verdict, each.check) not in ours)
        labelled += [(each, FIXED) for each in gone if each.is_fault]
    findings = (
        each._replace(label=label, evidence={**each.evidence, "baseline": baseline}) for each, label in labelled
    )
    trial.findings = sorted(findings, key=lambda each: (not each.is_fault, rank(each.label)))


class Change(Check):
    name = "change"
    for_any_abi = needs_baseline = True
    headline = "always"

    def judge(self, toolchain: Toolchain, trial: Trial) -> CheckResult | None:
        assert trial.baseline
        if not trial.baseline.compiled:
            reason = next(iter(trial.baseline.skipped), "LLVM crashed").removeprefix("not compiled: ")
            return CheckResult(skipped=[f"not compared: with the baseline, {reason}"])
        tallies = Counter({(CHANGES, "compared"): 1})
        if trial.code.dumps[SELECTED] == trial.baseline.code.dumps[SELECTED]:
            return CheckResult(tallies=tallies)
        before, after = trial.baseline.code.mir, trial.code.mir
        if not (kind := kind_of_change(before, after)):
            return CheckResult(tallies=tallies)
        counts = {"before": _length(before), "after": _length(after)}
        name, cost = f"{trial.configuration.target}: {kind}", counts["after"] - counts["before"]
        is_same = not cost and _machine_code(trial.code) == _machine_code(trial.baseline.code) != b""
        tallies.update({(CHANGES, "changed"): 1, (KINDS, name): 1, (COSTS, name): cost})
        tallies.update([(RENAMINGS, name)] * is_same)
        tallies.update({(CHANGES, f"instructions {when}"): size for when, size in counts.items()})
        summary = f"{counts['before']} instructions become {counts['after']}; {_opinion(trial, trial.baseline)}"
        evidence = {"instructions": counts, "diff": _diff(before, after)}
        return CheckResult([Finding("mismatch", self.name, kind, False, summary, evidence, CHANGED)], tallies=tallies)

    def last_pass(self, configuration: Configuration) -> str:
        return SELECTION

    def summarize(self, tallies: Tallies) -> list[str]:
        compared, changed = tallies[CHANGES, "compared"], tallies[CHANGES, "changed"]
        if not changed:
            return [f"Selected code: the same as the baseline's in all {compared:,} checks."] * bool(compared)
        kinds = sum(table == KINDS for table, _ in tallies)
        before, after = (tallies[CHANGES, f"instructions {when}"] for when in ("before", "after"))
        return [
            f"Selected code: changed in {changed:,} of {compared:,} checks (kinds of change: {kinds:,}). "
            f"There {before:,} instructions become {after:,}."
        ]


def kind_of_change(before: MachineFunction, after: MachineFunction) -> str:
    """Empty if the instructions are the same, whatever their order and registers."""
    sides = [[each for each in side.instructions() if each.opcode not in ("COPY", "PHI")] for side in (before, after)]
    for key in (lambda each: (each.opcode,), _without_registers):
        old, new = (Counter(map(key, side)) for side in sides)
        if old != new:
            was, now = (next((each[0] for each in more), NOTHING) for more in (old - new, new - old))
            return _kind(was, now)
    # Dataflow can be compared within one block. Calls and inline assembly print differently from version to version.
    if len(before.blocks) == len(after.blocks) == 1 and not any(map(_is_opaque, sides[0])):
        comparison = compare(before, after)
        if not comparison.same_instructions and comparison.first_difference:
            return _kind(*comparison.first_difference)
    return ""


def _kind(was: str, now: str) -> str:
    if NOTHING in (was, now):
        return f"{now} is added" if was == NOTHING else f"{was} is dropped"
    return f"operands of {was}" if was == now else f"{was} becomes {now}"


def _is_opaque(instruction: MachineInstruction) -> bool:
    return instruction.opcode.startswith(("INLINEASM", "ADJCALLSTACK", "TCRETURN"))


def _without_registers(instruction: MachineInstruction) -> tuple[str, ...]:
    numbers = () if _is_opaque(instruction) else (str(each) for each in instruction.operands if isinstance(each, int))
    return instruction.opcode, *numbers


def _length(mir: MachineFunction) -> int:
    return sum(not each.opcode.startswith(_FREE) for each in mir.instructions())


def _machine_code(code: Compiled) -> bytes:
    return _functions_in(code.output).get(code.symbol, b"")


@lru_cache(4)
def _functions_in(output: bytes) -> dict[str, bytes]:
    """None unless it is a 64-bit little-endian ELF object."""
    if not output.startswith(b"\x7fELF\x02\x01"):
        return {}
    sections = sections_of(output)
    functions = (each for each in SymbolTable(sections) if each.is_function and 0 < each.section < len(sections))
    return {each.name: bytes(sections[each.section].stored[each.value : each.value + each.size]) for each in functions}


def _opinion(trial: Trial, baseline: Trial) -> str:
    """Which build departs from the rules that the model knows."""
    try:
        before, after = (judge_trial(each).overall.same_instructions for each in (baseline, trial))
    except Declined as reason:
        return f"the function is outside the model ({reason})"
    if after:
        return "the baseline departs from the model"
    if before:
        return "the new build departs from the model"
    return "both builds depart from the model"


def _diff(before: MachineFunction, after: MachineFunction) -> str:
    """Both sides have the new build's register numbers, so a line without a sign is the same in both."""
    old, new = _renumbered(before, after), list(map(_brief, after.instructions()))
    matcher = difflib.SequenceMatcher(None, old, new, autojunk=False)
    hunks = list(matcher.get_grouped_opcodes(_CONTEXT_LINES)) or [[("replace", 0, len(old), 0, len(new))]]
    lines: list[str] = []
    for hunk in hunks:
        lines += ["..."] * bool(lines)
        for tag, old_start, old_end, new_start, new_end in hunk:
            lines += [f"- {each}" for each in old[old_start:old_end] if tag != "equal"]
            lines += [f"{' ' if tag == 'equal' else '+'} {each}" for each in new[new_start:new_end]]
    return "".join(f"{line}\n" for line in lines)


def _renumbered(before: MachineFunction, after: MachineFunction) -> list[str]:
    """The old lines, in which each register has the number of its counterpart, or else one that the new do not use."""
    old, new = (list(map(_brief, side.instructions())) for side in (before, after))
    old_forms, new_forms = ([_VIRTUAL.sub("", line) for line in side] for side in (old, new))
    numbers: dict[str, str] = {}
    for old_start, new_start, size in difflib.SequenceMatcher(None, old_forms, new_forms).get_matching_blocks():
        for was, now in zip(old[old_start : old_start + size], new[new_start : new_start + size]):
            for number, counterpart in zip(_VIRTUAL.findall(was), _VIRTUAL.findall(now)):
                if counterpart not in numbers.values():
                    numbers.setdefault(number, counterpart)
    unused = count(1 + max(map(int, _VIRTUAL.findall("\n".join(new))), default=-1))
    for number in _VIRTUAL.findall("\n".join(old)):
        if number not in numbers:
            numbers[number] = str(next(unused))
    return [_VIRTUAL.sub(lambda match: numbers[match[0]], line) for line in old]


def _brief(instruction: MachineInstruction) -> str:
    line = print_instruction(instruction._replace(implicit_defs=(), implicit_uses=(), memory=""))
    return line.replace("killed ", "")
