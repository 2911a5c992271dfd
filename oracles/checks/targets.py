"""List, audit and predict `SUBREG_TO_REG` on the targets that are compiled and never executed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from iseldiff.model.bits import Unsupported
from iseldiff.model.ir.function import Constant, Instruction, Local, Value
from iseldiff.model.ir.printer import print_instruction as print_ir
from iseldiff.model.mir.parser import parse_machine_function
from iseldiff.model.mir.printer import print_instruction
from iseldiff.model.mir.zext import CLASSES, CLEARED, SUSPECT, UNCLASSIFIED, UNREAD, UNSOUND, Site
from iseldiff.model.subreg_to_reg.audit import DescribedAudit
from iseldiff.model.subreg_to_reg.descriptions import DESCRIPTIONS
from iseldiff.model.subreg_to_reg.prediction import predict_sites
from iseldiff.oracles.checks.base import Check, CheckResult, Finding, Tallies, Trial
from iseldiff.oracles.checks.summaries import grouped
from iseldiff.oracles.checks.zext import NOT_SHOWN, why_unclassified
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.execution.expectation import Expectation
from iseldiff.oracles.llvm.builds import Build
from iseldiff.oracles.llvm.compiler import SELECTED
from iseldiff.oracles.toolchain import Toolchain

SITES, PREDICTIONS = "targets sites", "targets predictions"  # keyed "TARGET: CLASS: PRODUCER" and "TARGET: OUTCOME"
RIGHT, WRONG, DECLINED = "predicted", "not predicted", "outside the model"


class OtherTargets(Check):
    name = "targets"

    def applies(self, configuration: Configuration, build: Build) -> bool:
        return configuration.target in DESCRIPTIONS

    def options(self, configuration: Configuration) -> Sequence[str]:
        return [_dump_option(configuration)]

    def judge(self, toolchain: Toolchain, trial: Trial) -> CheckResult | None:
        target, (sites, findings) = trial.configuration.target, _audit(trial)
        outcome, mismatches = _compare(trial, sites)
        tallies = Counter((SITES, f"{target}: {site.status}: {site.producer}") for site in sites)
        tallies[PREDICTIONS, f"{target}: {outcome}"] += 1
        return CheckResult(findings[:1] + mismatches, why_unclassified(sites), tallies)

    def last_pass(self, configuration: Configuration) -> str:
        return DESCRIPTIONS[configuration.target].after if configuration.target in DESCRIPTIONS else ""

    def llvm_is_unchanged(self, evidence: Mapping[str, Any], trial: Trial) -> bool:
        return "predicted" in evidence and evidence.get("selected") == _integer_sites(trial, _audit(trial)[0])

    def explain(self, toolchain: Toolchain, trial: Trial) -> str:
        configuration = trial.configuration
        after = DESCRIPTIONS[configuration.target].after
        lines = [f"SUBREG_TO_REG on {configuration.target} after {after} (compiled, not executed):"]
        for site in _audit(trial)[0]:
            lines += [f"  {print_instruction(site.instruction)}", f"    {site}"]
        lines += ["  none"] * (len(lines) == 1)
        try:
            predicted = [f"  {print_ir(instruction)}  ({rules})" for instruction, rules in _predict(trial)]
        except Unsupported as reason:
            return "\n".join([*lines, f"Not predicted: {reason}."])
        return "\n".join([*lines, "Predicted on integer registers:", *(predicted or ["  none"])])

    def summarize(self, tallies: Tallies) -> list[str]:
        lines = []
        for target in DESCRIPTIONS:
            right, wrong, declined = (tallies[PREDICTIONS, f"{target}: {each}"] for each in (RIGHT, WRONG, DECLINED))
            classes = Counter(dict.fromkeys(CLASSES, 0))
            for key, count in grouped(tallies, SITES)[target].items():
                classes[key.partition(": ")[0]] += count
            if right + wrong + declined:
                listed = ", ".join(f"{status} {count:,}" for status, count in classes.items() if count) or "none"
                lines.append(
                    f"  {target}: {classes.total():,} sites ({listed}); integer sites predicted in {right:,} of "
                    f"{right + wrong:,} functions, {declined:,} more {DECLINED}"
                )
        return ["SUBREG_TO_REG on targets that are compiled and not executed:", *lines] if lines else []


def _dump_option(configuration: Configuration) -> str:
    return f"-print-after={DESCRIPTIONS[configuration.target].after}"


def _predict(trial: Trial) -> list[tuple[Instruction, str]]:
    configuration = trial.configuration
    if configuration.selector != "dag" or not configuration.opt or "optnone" in trial.function.attributes:
        raise Unsupported("only optimized SelectionDAG is modelled")
    if configuration.cpu or configuration.features:
        raise Unsupported("only the default CPU is modelled")
    return predict_sites(trial.function, DESCRIPTIONS[configuration.target])


def _integer_sites(trial: Trial, sites: Sequence[Site]) -> list[str]:
    description = DESCRIPTIONS[trial.configuration.target]
    return [site.producer for site in sites if description.is_integer(site.subregister)]


def _compare(trial: Trial, sites: Sequence[Site]) -> tuple[str, list[Finding]]:
    try:
        predicted = [print_ir(instruction) for instruction, _ in _predict(trial)]
    except Unsupported:
        return DECLINED, []
    selected = _integer_sites(trial, sites)
    if len(predicted) == len(selected):
        return RIGHT, []
    cause = f"{'more' if len(selected) > len(predicted) else 'fewer'} SUBREG_TO_REG than predicted"
    summary = f"predicted {len(predicted)} SUBREG_TO_REG on integer registers, and LLVM has {len(selected)}"
    evidence = {"predicted": predicted, "selected": selected}
    return WRONG, [Finding("mismatch", OtherTargets.name, cause, False, summary, evidence)]


def _audit(trial: Trial) -> tuple[list[Site], list[Finding]]:
    dumps = trial.code.dumps
    dump = dumps.get(_dump_option(trial.configuration)) or dumps[SELECTED]  # that pass may not run at -O0
    if "SUBREG_TO_REG" not in dump:
        return [], []
    audit = DescribedAudit(trial.function, parse_machine_function(dump), trial.configuration.target)
    sites, findings = [], []
    for site in audit.traced:
        if site.status != CLEARED and not audit.may_be_read(site):
            site = site._replace(status=UNREAD, reason="")
        elif site.status == SUSPECT and (finding := _demonstrate(trial, audit, site)):
            site = site._replace(status=UNSOUND)
            findings.append(finding)
        elif site.status == SUSPECT:
            site = site._replace(status=UNCLASSIFIED, reason=NOT_SHOWN)
        sites.append(site)
    return sites, findings


def _demonstrate(trial: Trial, audit: DescribedAudit, site: Site) -> Finding | None:
    """The MIR can return an argument's whole register. That is wrong on an input for which the IR returns just its low
    half: nothing says that the rest is zero."""
    narrow = audit.description.narrow
    parameters = [
        each.value for each in audit.returned_parameters(site) if each.value.type.bits in (narrow, 2 * narrow)
    ]
    if not parameters or isinstance(expectation := trial.subject.expectation, str) or expectation.outcome.chose:
        return None
    [result] = expectation.outcome.result
    for row in expectation.rows:
        parameter, expected = _passed_through(expectation, row), result.bits.at(row)
        if not isinstance(parameter, Local) or parameter not in parameters or result.poison.at(row):
            continue
        witness = expectation.witness(row)
        [argument] = witness.arguments[parameter.name]
        held = (argument | witness.junk << parameter.type.bits) % (1 << 2 * narrow)
        if expected == argument % (1 << narrow) != held:
            instruction = print_instruction(site.instruction)
            outcome = {"expected": f"{expected:#x}", "actual": f"{held:#x}"}
            return Finding(
                "unsound-zext",
                OtherTargets.name,
                f"{site.subregister} of an argument's register",
                False,
                f"nothing clears the upper bits of `{instruction}`: when the register of {parameter.name} holds "
                f"{held:#x} the MIR returns that, and not {expected:#x} (compiled, not executed)",
                {"instruction": instruction, **witness.as_evidence(), **outcome},
            )
    return None


def _passed_through(expectation: Expectation, row: int) -> Value:
    """The value that one block's result is, on one input, when no instruction on the way computes anything."""
    instructions, values = list(expectation.function.instructions()), expectation.outcome.values

    def number(value: Value) -> int | None:
        if isinstance(value, Local):
            return values[value.name][0].bits.at(row)
        return value.bits if isinstance(value, Constant) else None

    [value] = instructions[-1].operands
    for instruction in reversed(instructions):
        op, operands = instruction.op, instruction.operands
        if instruction.result != value:
            continue
        if op == "select":
            value = operands[1 if number(operands[0]) else 2]
        elif op in ("zext", "trunc", "freeze") or (op in ("shl", "lshr", "ashr") and number(operands[1]) == 0):
            value = operands[0]
    return value
