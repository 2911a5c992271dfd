"""Hold GlobalISel's known bits and sign bits against the interpreter, and compare them with the model's."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import compress

from iseldiff.model.bits import Bits
from iseldiff.model.ir.function import Aggregate, Constant, Function, Instruction, Symbol, Value
from iseldiff.model.ir.lanes import Lanes
from iseldiff.model.ir.printer import print_instruction
from iseldiff.model.ir.types import I1
from iseldiff.model.known_bits import sign_bits
from iseldiff.model.known_bits.analysis import analyze
from iseldiff.oracles.checks.base import Check, CheckResult, Finding, Tallies, Trial
from iseldiff.oracles.checks.summaries import commonest, grouped
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.execution.expectation import Expectation
from iseldiff.oracles.llvm.builds import Build
from iseldiff.oracles.llvm.known_bits import CONFIGURATION, Answer, ask, obstacle
from iseldiff.oracles.toolchain import Toolchain

BITS, SIGNS = "known bits", "sign bits"  # tables, keyed "OPCODE: RELATION"
TESTED = "known bits tested"
SAME, LLVM_LESS, MODEL_LESS, EACH_LESS = "same", "LLVM knows less", "the model knows less", "each knows less"
MAX_OPCODES = 8  # to a line of the summary


class KnownBitsCheck(Check):
    name = "known-bits"
    headline = "in a run"

    def applies(self, configuration: Configuration, build: Build) -> bool:
        return configuration.target == CONFIGURATION.target

    def run(self, toolchain: Toolchain, trials: Sequence[Trial]) -> Sequence[CheckResult | None]:
        expectations = [obstacle(toolchain.build) or trial.subject.expectation for trial in trials]
        asked = [trial.function for trial, each in zip(trials, expectations) if not isinstance(each, str)]
        answers = iter(ask(toolchain.compiler, asked))
        return [_skip(each) if isinstance(each, str) else _judge(each, next(answers)) for each in expectations]

    def explain(self, toolchain: Toolchain, trial: Trial) -> str:
        if not any(table == TESTED for table, _ in trial.tallies):
            return ""
        [answers], facts = ask(toolchain.compiler, [trial.function]), analyze(trial.function)
        lines = ["GlobalISel's known bits, top bit first, where it and the model differ:"]
        for answer in () if isinstance(answers, str) else answers:
            fact = facts.get(answer.value.name)
            if fact and (_pattern(answer) != str(fact.bits) or answer.signs not in (None, fact.signs)):
                signs = "" if answer.signs is None else f"  sign bits {answer.signs}"
                lines += [
                    f"  {answer.value.name} ({answer.opcode})",
                    f"    LLVM   {_pattern(answer)}{signs}",
                    f"    model  {fact.bits}  sign bits {fact.signs}",
                ]
        return "\n".join(lines) if lines[1:] else ""

    def summarize(self, tallies: Tallies) -> list[str]:
        tested, untested = tallies[TESTED, "tested"], tallies[TESTED, "never defined"]
        if not tested + untested:
            return []
        lines = [
            f"GlobalISel's known bits: {tested:,} answers held against the interpreter, {untested:,} never defined."
        ]
        for name in BITS, SIGNS:
            by_opcode = grouped(tallies, name)
            for relation in SAME, LLVM_LESS, MODEL_LESS, EACH_LESS:
                if opcodes := +Counter({opcode: counts[relation] for opcode, counts in by_opcode.items()}):
                    listed = "" if relation == SAME else f" ({commonest(opcodes, MAX_OPCODES)})"
                    lines.append(f"  {name}, {relation}: {opcodes.total():,}{listed}")
        return lines


def _skip(reason: str) -> CheckResult:
    return CheckResult(skipped=[f"known bits not checked: {reason}"])


def _judge(expectation: Expectation, answers: Sequence[Answer] | str) -> CheckResult | None:
    if isinstance(answers, str):
        return _skip(answers)
    if not answers:
        return _skip("LLVM gave no answer") if analyze(expectation.function) else None
    result = CheckResult(tallies=_compare(expectation.function, answers))
    _look_for_a_wrong_answer(result, expectation, answers)
    return result


def _pattern(answer: Answer) -> str:
    places = reversed(range(answer.value.type.bits))
    return "".join("?01!"[(answer.zeros >> bit & 1) + 2 * (answer.ones >> bit & 1)] for bit in places)


def _compare(function: Function, answers: Sequence[Answer]) -> Tallies:
    facts, tallies = analyze(function), Tallies()
    for answer in answers:
        if not (fact := facts.get(answer.value.name)):
            continue
        ours, theirs = fact.bits.zeros | fact.bits.ones, answer.zeros | answer.ones
        tallies[BITS, f"{answer.opcode}: {_relation(bool(ours & ~theirs), bool(theirs & ~ours))}"] += 1
        if answer.signs is not None:
            relation = _relation(answer.signs < fact.signs, fact.signs < answer.signs)
            tallies[SIGNS, f"{answer.opcode}: {relation}"] += 1
    return tallies


def _relation(llvm_lacks: bool, model_lacks: bool) -> str:
    return (SAME, LLVM_LESS, MODEL_LESS, EACH_LESS)[llvm_lacks + 2 * model_lacks]


def _look_for_a_wrong_answer(result: CheckResult, expectation: Expectation, answers: Sequence[Answer]) -> None:
    """Later answers rest on earlier ones, so the first that is wrong names the fault."""
    seen = defined_values(expectation)
    for answer in answers:
        numbers = seen.get(answer.value.name, {})
        result.tallies[TESTED, "tested" if numbers else "never defined"] += 1
        width = answer.value.type.bits
        for number, row in numbers.items():
            if number & answer.zeros or answer.ones & ~number:
                kind, claim = BITS, _pattern(answer)
            elif answer.signs and sign_bits.of_constant(width, number) < answer.signs:
                kind, claim = SIGNS, str(answer.signs)
            else:
                continue
            instruction = next(each for each in expectation.function.instructions() if each.result == answer.value)
            evidence = {"instruction": print_instruction(instruction), kind: claim, "actual": f"{number:#x}"}
            summary = f"LLVM gives the {kind} of `{evidence['instruction']}` as {claim}, and it can be {number:#x}"
            evidence |= expectation.witness(row).as_evidence()
            cause = f"{kind} of {answer.opcode}"
            result.findings.append(Finding("unsound-known-bits", KnownBitsCheck.name, cause, False, summary, evidence))
            return


def defined_values(expectation: Expectation) -> dict[str, dict[int, int]]:
    """The numbers that each value's lanes take in defined runs, each with an input that gives it. None is poison."""
    steps: list[tuple[str, Bits, Lanes]] = []
    function = _without_choices(expectation.function)
    outcome = Expectation(function, expectation.inputs, watch=lambda *step: steps.append(step)).outcome
    rows = [row for row in expectation.rows if not outcome.undefined.at(row)]
    seen: defaultdict[str, dict[int, int]] = defaultdict(dict)
    for name, guard, lanes in steps:
        for bits, poison in lanes:
            is_defined = guard & ~poison
            defined = rows if is_defined.is_always(1) else list(compress(rows, is_defined.at_each(rows)))
            seen[name].update(zip(reversed(bits.at_each(defined)), reversed(defined)))  # the first input wins
    return seen


def _without_choices(function: Function) -> Function:
    """LLVM may choose `undef` and frozen poison as it likes, so here both stay poison, which contradicts nothing."""

    def settled(value: Value) -> Value:
        if isinstance(value, Aggregate):
            return value._replace(elements=tuple(map(settled, value.elements)))
        return value._replace(text="poison") if isinstance(value, Symbol) else value

    def change(instruction: Instruction) -> tuple[Instruction]:
        operands = tuple(map(settled, instruction.operands))
        if instruction.op == "freeze":
            return (instruction._replace(op="select", operands=(Constant(I1, 1), *operands, *operands)),)
        return (instruction._replace(operands=operands),)

    return function.rewrite(change)
