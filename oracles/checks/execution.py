"""Run the compiled code, and compare what it does with what the IR allows."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from iseldiff.model.address_space import is_made_up
from iseldiff.model.bits import Bits, Unsupported, number
from iseldiff.model.ir.function import Instruction, without_overloads
from iseldiff.model.ir.printer import print_module
from iseldiff.model.ir.scalable import has_scalable_signature, vscales_of
from iseldiff.oracles.checks.base import QUICK_ROWS, Check, CheckResult, Finding, Tallies, Trial
from iseldiff.oracles.checks.summaries import table_of
from iseldiff.oracles.execution.abi_probes import receiving, returning
from iseldiff.oracles.execution.choices import forbids
from iseldiff.oracles.execution.differences import first_difference
from iseldiff.oracles.execution.expectation import Expectation, Observed
from iseldiff.oracles.execution.exploration import NO_INPUT
from iseldiff.oracles.execution.inputs import seeded_for
from iseldiff.oracles.execution.machines.base import ILLEGAL, NOT_KNOWN_HERE
from iseldiff.oracles.execution.program import EntryPoint, LinkedProgram, Runnable
from iseldiff.oracles.execution.runner import Call, Returned, Stopped
from iseldiff.oracles.intrinsics.processor import LoneCalls, target_calls
from iseldiff.oracles.llvm.compiler import Compiled
from iseldiff.oracles.toolchain import Toolchain

BLOCKS = "blocks of executed functions"
CALLED, EXECUTED = "target intrinsics called", "target intrinsics executed"
WRONG, FROZEN_POISON = "wrong code", "undef or frozen poison"
_UNDEF_OR_FREEZE = re.compile(r" (undef|freeze)\b")  # other operations leave choices too
_OTHER_CHOICES = (-1, 1, 0x6B43A9B5C2E7F01D6B43A9B5C2E7F01D)


class Execution(Check):
    name = "execution"
    runs_code = True
    for_any_abi = True  # so that it can say why such code is not run
    headline = "always"

    def run(self, toolchain: Toolchain, trials: Sequence[Trial]) -> Sequence[CheckResult | None]:
        results, due = [CheckResult() for _ in trials], []
        for trial, result in zip(trials, results):
            if obstacle := toolchain.runner.obstacle(trial.function, trial.configuration):
                _skip(result, obstacle)
            elif vscales := _vscales_to_try(toolchain, trial):
                due.append(_Due(trial, result, vscales))
            else:
                _skip(result, "no length of vector meets its vscale_range")
        _compile_lone_calls([each.trial for each in due])
        while due:
            _run_at_first_vscale(toolchain, due)
            passed = (each for each in due if each.result.executed and not each.result.findings)
            due = [each._replace(vscales=each.vscales[1:]) for each in passed if each.vscales[1:]]
        for trial, result in zip(trials, results):
            for name in {each.callee[1:] for each in target_calls(trial.function)}:
                result.tallies.update([(CALLED, name), *[(EXECUTED, name)] * result.executed])
        return results

    def keeps_cause(self, before: str, after: str) -> bool:
        """Frozen poison may turn out to play no part, but a reduction must not bring it in."""
        return after == WRONG or before != WRONG

    def explain(self, toolchain: Toolchain, trial: Trial) -> str:
        expectation = trial.subject.expectation_at()
        if not trial.executed or isinstance(expectation, str):
            return ""
        verdict = next((each.summary for each in trial.findings if each.check == self.name), "all results are right")
        blocks = len(trial.function.blocks)
        reach = f", and which reach {trial.reached} of its {blocks} blocks" * (blocks > 1)
        return f"Ran on {len(expectation.rows)} inputs for which the IR is defined{reach}: {verdict}."

    def summarize(self, tallies: Tallies) -> list[str]:
        reached, total = tallies[BLOCKS, "reached"], tallies[BLOCKS, "all"]
        lines = [f"The inputs reached {reached:,} of the {total:,} {BLOCKS} ({reached / total:.0%})."] if total else []
        if called := table_of(tallies, CALLED):
            executed, families = len(table_of(tallies, EXECUTED)), len(set(map(without_overloads, called)))
            lines.append(
                f"Distinct {CALLED}: {len(called):,} ({families:,} apart from overloads), of which {executed:,} ran."
            )
        return lines


class _Due(NamedTuple):
    trial: Trial
    result: CheckResult
    vscales: Sequence[int]  # at which it is still to be run


def _run_at_first_vscale(toolchain: Toolchain, due: Sequence[_Due]) -> None:
    configuration = due[0].trial.configuration
    runnable: list[tuple[_Due, Expectation]] = []
    for each in due:
        expectation = each.trial.subject.expectation_at(each.vscales[0])
        if isinstance(expectation, str) or not expectation.rows:
            _skip(each.result, expectation if isinstance(expectation, str) else NO_INPUT)
        else:
            runnable.append((each, expectation))
    if not runnable:
        return
    program = LinkedProgram(toolchain.compiler, configuration)
    wanted = [_runnable(each.trial, expectation, each.vscales[0]) for each, expectation in runnable]
    entries = program.entries(wanted, configuration._replace(opt=0))  # at which callers and thunks cost half
    judges = []
    for (each, expectation), entry in zip(runnable, entries):
        if isinstance(entry, str):
            _skip(each.result, entry)
        else:
            judges.append(_Judge(toolchain, each, expectation, program, entry))
    calls = [judge.call(judge.entry, judge.expectation, judge.expectation.rows) for judge in judges]
    for judge, reply in zip(judges, toolchain.runner.run(program.executable, calls)):
        judge.judge(reply)


def _compile_lone_calls(trials: Sequence[Trial]) -> None:
    """Many to a module, which costs far less than each when the interpreter comes to it."""
    calls: dict[LoneCalls, list[Instruction]] = defaultdict(list)
    for trial in trials:
        if isinstance(trial.subject.processor, LoneCalls):
            calls[trial.subject.processor] += target_calls(trial.function)
    for processor, own in calls.items():
        processor.prepare(own)


def _skip(result: CheckResult, reason: str) -> None:
    result.skipped.append(f"{'not run at every vscale' if result.executed else 'not executed'}: {reason}")


def _vscales_to_try(toolchain: Toolchain, trial: Trial) -> Sequence[int]:
    """That of the witness comes first. The fuzzer makes do with one, which the function's text decides."""
    subject, vscales = trial.subject, toolchain.runner.vscales_for(trial.function, trial.configuration)
    if len(vscales) < 2:
        return vscales
    if witness := subject.witness:
        vscales = tuple(sorted(vscales, key=lambda each: each != witness.vscale))
    if subject.rows > QUICK_ROWS:
        return vscales
    return [vscales[0] if witness else seeded_for(trial.function).choice(vscales)]


def _runnable(trial: Trial, expectation: Expectation, vscale: int) -> Runnable:
    return Runnable(trial.function, trial.code, expectation.signatures, vscale if trial.subject.is_scalable else 1)


class _Judge:
    """Turns what looks wrong in one function's calls into a finding, if it stands up."""

    def __init__(
        self, toolchain: Toolchain, due: _Due, expectation: Expectation, program: LinkedProgram, entry: EntryPoint
    ) -> None:
        self.toolchain, self.expectation, self.program, self.entry = toolchain, expectation, program, entry
        self.trial, self.result, self.vscale = due.trial, due.result, due.vscales[0]
        self.function, self.inputs, self.on_spare = due.trial.function, expectation.inputs, False

    def call(self, entry: EntryPoint, expectation: Expectation, rows: Sequence[int]) -> Call:
        vector_bits = self.toolchain.runner.vector_bits_for(self.function, self.trial.configuration)
        return entry.call(expectation, rows, vector_bits)._replace(vscale=self.vscale, on_spare=self.on_spare)

    def judge(self, reply: Returned | Stopped) -> None:
        result = self.result
        reason = self._machine_at_fault(reply) if isinstance(reply, Stopped) else ""
        suspects = {} if reason else self._suspects(reply)
        if (reason or suspects) and self._moves_to_the_spare(reply):
            call = self.call(self.entry, self.expectation, self.expectation.rows)
            return self.judge(*self.toolchain.runner.run(self.program.executable, [call]))
        if reason:
            return _skip(result, reason)
        if not result.executed:
            result.executed, result.reached = True, len(self.expectation.reached)
            result.tallies.update({(BLOCKS, "reached"): result.reached, (BLOCKS, "all"): len(self.function.blocks)})
        if suspects and self.expectation.outcome.chose:
            suspects = self._that_no_choice_allows(suspects)
        for row in sorted(suspects, key=self._complexity)[:3]:
            if finding := self._finding(self.expectation.only(row)):
                return result.findings.append(finding)

    def _moves_to_the_spare(self, reply: Returned | Stopped) -> bool:
        """It has the last word on code for more than the plain CPU, where the first emulator is the less complete."""
        runner, configuration = self.toolchain.runner, self.trial.configuration
        if self.on_spare or (isinstance(reply, Stopped) and reply.reason == ILLEGAL):
            return False
        self.on_spare = runner.may_lack_instructions(self.function, configuration) and runner.has_spare(
            configuration.target
        )
        return self.on_spare

    def _machine_at_fault(self, stopped: Stopped) -> str:
        may_lack = partial(self.toolchain.runner.may_lack_instructions, self.function, self.trial.configuration)
        if stopped.reason == NOT_KNOWN_HERE and may_lack():
            return "an instruction that this CPU or the emulator lacks"
        return "" if stopped.trapped else stopped.reason

    def _suspects(self, reply: Returned | Stopped) -> dict[int, Observed]:
        rows, expectation = self.expectation.rows, self.expectation
        if isinstance(reply, Stopped):
            return {rows[reply.row]: _stop(reply)}
        wrong = expectation.wrong_results(rows, reply.results)
        if expectation.writes_memory or reply.changed:
            wrong.update(row for at, row in enumerate(rows) if expectation.wrong_bytes(row, reply.changed.get(at, {})))
        doubted = set(wrong)
        if self.entry.extra_results:
            asked = _extra_result(self.entry, expectation, rows, reply.results)[1]
            doubted.update(row for row, a, b in zip(rows, asked, reply.results[-1]) if a != b)
        looked_at = [at for at, row in enumerate(rows) if row in doubted] if doubted else []
        observed = {rows[at]: _observed(self.entry, expectation, rows[at], reply, at) for at in looked_at}
        return {
            row: each
            for row, each in observed.items()
            if each.trap or (row in wrong and not expectation.allows(row, each))
        }

    def _that_no_choice_allows(self, suspects: dict[int, Observed]) -> dict[int, Observed]:
        """The solver is dear, so it sees only a few inputs: first those where the choice seems not to matter."""
        rows, others = list(suspects), []
        for value in _OTHER_CHOICES:
            others.append(Expectation(self.expectation.function, self.inputs, partial(number, value=value)))
            if not (rows := [row for row in rows if not others[-1].allows(row, suspects[row])]):
                return {}
        rows.sort(key=lambda row: len({each.spelled_result(row) for each in (self.expectation, *others)}))
        for row in rows[: 1 if self.trial.subject.rows <= QUICK_ROWS else 8]:
            if self._is_wrong(self.expectation.only(row), suspects[row]):
                return {row: suspects[row]}
        return {}

    def _is_wrong(self, one: Expectation, observed: Observed) -> bool:
        try:
            return forbids(one, observed)
        except Unsupported:
            self.result.skipped.append("result not judged: it depends on frozen poison")
            return False

    def _observe(self, one: Expectation, entry: EntryPoint, call: Call | None = None) -> Observed | None:
        [reply] = self.toolchain.runner.run(self.program.executable, [call or self.call(entry, one, [0])])
        if isinstance(reply, Stopped):
            return None if self._machine_at_fault(reply) else _stop(reply)
        return _observed(entry, one, 0, reply, 0)

    def _fails(self, one: Expectation, entry: EntryPoint | None = None) -> Observed | None:
        observed = self._observe(one, entry or self.entry) if one.rows else None
        return observed if observed and self._is_wrong(one, observed) else None

    def _complexity(self, row: int) -> int:
        return sum(lane.bits.at(row).bit_count() for lanes in self.inputs.arguments for lane in lanes)

    def _finding(self, one: Expectation) -> Finding | None:
        """The input must fail again, alone. It is then made as plain as it can be."""
        if not (observed := self._fails(one)) or not self._fails_whoever_calls(one) or self._rests_on_one_emulator(one):
            return None
        observed = self._fails_at_the_least_vscale(one) or observed
        cause = WRONG
        if one.outcome.chose and _UNDEF_OR_FREEZE.search(print_module([self.function])):
            cause = FROZEN_POISON
        memory = one.read_memory(0)
        if one.has_memory:
            if again := self._fails(plainer := one.with_memory(memory)):
                one, observed = plainer, again
            else:  # the code reads what the IR does not
                inputs = [each for each in one.memory.shared_objects(0) if each.kind == "input"]
                memory |= {each.start: bytes(each.initial) for each in inputs}
        witness = one.witness(0, memory)._replace(vscale=max(self.vscale, 1))
        if again := self._fails(one.but(junk=[0])):
            witness, observed = witness._replace(junk=0), again
        outcome = one.describe(observed)
        summary = first_difference(one, observed)
        summary += f", at vscale {witness.vscale}" * (witness.vscale > 1)
        summary += ", going by what its intrinsics give when compiled alone" * bool(target_calls(self.function))
        summary += ", with junk in bits that the ABI leaves undefined" * bool(witness.junk)
        return Finding("miscompile", Execution.name, cause, True, summary, witness.as_evidence() | outcome)

    def _fails_at_the_least_vscale(self, one: Expectation) -> Observed | None:
        """If it does, that one is kept."""
        before = self.vscale
        if before < 2 or self.trial.subject.is_scalable:
            return None
        self.vscale = vscales_of(self.function)[0]
        if not (observed := self._fails(one)):
            self.vscale = before
        return observed

    def _rests_on_one_emulator(self, one: Expectation) -> bool:
        """What a target intrinsic gives alone is the emulator's word, so the second must agree if there is one."""
        processor, target = one.inputs.processor, self.trial.configuration.target
        if not isinstance(processor, LoneCalls) or not self.toolchain.runner.has_spare(target):
            return False
        if doubted := not self._fails(one.but(processor=partial(processor, on_spare=True))):
            self.result.skipped.append("result not judged: the emulators differ on a target intrinsic")
        return doubted

    def _fails_whoever_calls(self, one: Expectation) -> bool:
        """Selectors need not agree on how to pass an exotic type, and a caller or a thunk can be miscompiled too."""
        if not (self.entry.callee or self.entry.has_thunks):
            return True
        plain = self.trial.configuration._replace(selector="dag", opt=2)
        if self.entry.callee and not has_scalable_signature(self.function) and not self._values_cross_intact(one):
            self.result.skipped.append("result not judged: LLVM's own caller garbles values of its types")
            return False
        [own] = self.program.entries([_runnable(self.trial, one, self.vscale)], plain)
        return isinstance(own, EntryPoint) and bool(self._fails(one, own))

    def _values_cross_intact(self, one: Expectation) -> bool:
        plain = self.trial.configuration._replace(selector="dag", opt=2)
        arguments = [lane.bits.at(0) for lanes in one.inputs.arguments for lane in lanes]
        result = [0 if is_made_up(number := lane.bits.at(0)) else number for lane in one.outcome.result]
        controls = [returning(self.function, result), receiving(self.function, arguments)]
        compiled = zip(controls, self.toolchain.compiler.compile(controls, plain))
        entries = self.program.entries([Runnable(*each) for each in compiled if isinstance(each[1], Compiled)], plain)  # type: ignore[arg-type]
        calls = [
            self.call(each, one, [0])._replace(calls=(), distances=self.entry.distances)
            for each in entries
            if isinstance(each, EntryPoint)
        ]
        replies = self.toolchain.runner.run(self.program.executable, calls)
        seen = [[number for [number] in each.results] for each in replies if isinstance(each, Returned)]
        return seen == [result, [1]]


def _stop(stopped: Stopped) -> Observed:
    return Observed((), {}, stopped.reason.strip(), stopped.instead_of)


def _extra_result(
    entry: EntryPoint, expectation: Expectation, rows: Sequence[int], results: Sequence[list[int]]
) -> tuple[str, list[int]]:
    """What the convention asks for beside the result's own bits: in words, and as a number for each row."""
    if entry.returns_its_argument is not None:
        pointer = expectation.inputs.arguments[entry.returns_its_argument][0]
        return "the sret pointer handed back", pointer.bits.at_each(rows)
    [whole] = entry.extra_results
    extended = whole.extend(Bits(entry.layout.results[0].width, results[0]))
    return f"the result extended to {whole.width} bits", extended.at_each(range(len(rows)))


def _observed(entry: EntryPoint, expectation: Expectation, row: int, reply: Returned, at: int) -> Observed:
    """What the reply says of one input, which is number `at` among those that were run."""
    numbers, outcome = [lane[at] for lane in reply.results], expectation.outcome
    result, extra = numbers[: len(entry.layout.results)], numbers[len(entry.layout.results) :]
    if extra and not outcome.ended.at(row) and not (result and outcome.result[0].poison.at(row)):
        asked, [number] = _extra_result(entry, expectation, [row], [[each] for each in result])
        if number != extra[0]:
            return Observed((), {}, f"{extra[0]:#x}", f"{asked}, as {number:#x}")
    return expectation.in_own_terms(row, Observed(result, reply.changed.get(at, {})), entry.distances)
