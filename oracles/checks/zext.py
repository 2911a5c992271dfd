"""Audit every `SUBREG_TO_REG`. No compiled code runs: a fault is shown by running the MIR by its meaning."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from iseldiff.model.bits import Unsupported
from iseldiff.model.mir.function import MachineBlock, MachineFunction, MachineInstruction
from iseldiff.model.mir.parser import parse_instruction
from iseldiff.model.mir.printer import print_instruction
from iseldiff.model.mir.semantics import INSTRUCTION_SETS
from iseldiff.model.mir.zext import CLASSES, CLEARED, SUSPECT, UNCLASSIFIED, UNSOUND, Audit, Site, Tracer
from iseldiff.oracles.checks.base import SELECTION, Check, CheckResult, Finding, Tallies, Trial
from iseldiff.oracles.checks.summaries import commonest, grouped
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.llvm.builds import Build
from iseldiff.oracles.llvm.compiler import SELECTED
from iseldiff.oracles.llvm.selector_input import selected_code
from iseldiff.oracles.simulation import is_wrong, runnable, simulate
from iseldiff.oracles.toolchain import Toolchain

TABLE = "zext"  # keyed "CLASS: TARGET PRODUCER"
NOT_SHOWN = "no input shows that the bits are read"


class ZeroExtensions(Check):
    name = "zext"

    def applies(self, configuration: Configuration, build: Build) -> bool:
        return configuration.target in INSTRUCTION_SETS

    def judge(self, toolchain: Toolchain, trial: Trial) -> CheckResult | None:
        if "SUBREG_TO_REG" not in (dump := trial.code.dumps[SELECTED]):
            return None
        # Parsing costs more than auditing, and an excerpt is enough to show that every site is cleared.
        target, findings = trial.configuration.target, list[Finding]()
        sites = Tracer(_excerpt(dump), INSTRUCTION_SETS[target]).traced
        if any(site.status != CLEARED for site in sites):
            sites, findings = _audit(trial)
        tallies = Counter((TABLE, f"{site.status}: {target} {site.producer}") for site in sites)
        return CheckResult(findings, why_unclassified(sites), tallies)

    def last_pass(self, configuration: Configuration) -> str:
        return SELECTION

    def explain(self, toolchain: Toolchain, trial: Trial) -> str:
        lines = []
        for site in _audit(trial)[0]:
            lines += [print_instruction(site.instruction), f"    {site}"]
        for move, reason in Audit(trial.function, trial.code.mir, trial.configuration.target).needless_moves():
            lines += [print_instruction(move), f"    zeroing move that was not needed: {reason}"]
        return "\n  ".join(["The audit of SUBREG_TO_REG:", *lines]) if lines else ""

    def summarize(self, tallies: Tallies) -> list[str]:
        return [
            f"SUBREG_TO_REG {status}: {producers.total():,} ({commonest(producers, 4)})"
            for status, producers in sites_by_class(tallies).items()
            if producers
        ]


def sites_by_class(tallies: Tallies) -> dict[str, Counter[str]]:
    """How many sites each producer has, in each class."""
    groups = grouped(tallies, TABLE)
    return {status: groups[status] for status in CLASSES}


def why_unclassified(sites: Sequence[Site]) -> list[str]:
    return list(dict.fromkeys(f"SUBREG_TO_REG unclassified: {site.reason}" for site in sites if site.reason))


def _excerpt(dump: str) -> MachineFunction:
    """The `SUBREG_TO_REG`s, and whatever defines their sources by way of copies."""
    found: dict[int, MachineInstruction] = {}  # by where its line starts
    for site in re.finditer(" SUBREG_TO_REG ", dump):
        start = dump.rfind("\n", 0, site.start())
        while start >= 0 and start not in found:
            found[start] = instruction = parse_instruction(dump[start : dump.index("\n", start + 1)].strip())
            if instruction.opcode in ("SUBREG_TO_REG", "COPY") and (source := next(instruction.uses())).virtual:
                start = dump.rfind(f"\n  {source.name}:", 0, start)
    return MachineFunction("", (MachineBlock("%bb.0", tuple(found.values())),))


def _audit(trial: Trial) -> tuple[list[Site], list[Finding]]:
    sites = Audit(trial.function, trial.code.mir, trial.configuration.target).sites
    if not (suspects := [site for site in sites if site.status == SUSPECT]):
        return sites, []
    try:
        shown, reason = _demonstrate(trial, suspects), NOT_SHOWN
    except Unsupported as obstacle:
        shown, reason = {}, re.sub(r"^opcode .*", "an opcode without a meaning", str(obstacle))
    verdicts = {
        site.register: site._replace(status=UNSOUND)
        if site.register in shown
        else site._replace(status=UNCLASSIFIED, reason=reason)
        for site in suspects
    }
    return [verdicts.get(site.register, site) for site in sites], list(shown.values())[:1]


def _demonstrate(trial: Trial, suspects: Sequence[Site]) -> dict[str, Finding]:
    """A site is unsound if the MIR is right on some input when all suspects clear, and wrong when it alone does not."""
    expectation, target = runnable(trial.subject.expectation), trial.configuration.target
    mir = selected_code(trial.function, trial.code)
    if not (as_selected := simulate(mir, target, expectation)):
        return {}
    registers = {site.register for site in suspects}
    wrong_anyway, findings = simulate(mir, target, expectation, registers), {}
    for site in suspects:
        alone = simulate(mir, target, expectation, registers - {site.register}) if len(suspects) > 1 else as_selected
        row = next((row for row in alone if row in as_selected and row not in wrong_anyway), None)
        if row is not None and is_wrong(expectation, row, alone[row]):
            outcome = expectation.only(row).describe(alone[row])
            instruction = print_instruction(site.instruction)
            findings[site.register] = Finding(
                "unsound-zext",
                ZeroExtensions.name,
                f"junk above {site.subregister}",  # where the junk comes from is no part of the fault
                True,
                f"nothing clears the upper bits of `{instruction}`, which come from {site.producer}: "
                f"expected {outcome['expected']}, the MIR gives {outcome['actual']}",
                {
                    "instruction": instruction,
                    "producer": site.producer,
                    **expectation.witness(row).as_evidence(),
                    **outcome,
                },
            )
    return findings
