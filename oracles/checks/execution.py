"""Run the compiled code, and compare what it does with what the IR allows."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

from iseldiff.model.bits import Unsupported, number
from iseldiff.model.ir.function import Local, Symbol, Value
from iseldiff.oracles.checks.base import QUICK_ROWS, Bench, Check, Finding, Trial
from iseldiff.oracles.execution.controls import receiving, returning
from iseldiff.oracles.execution.expectation import Expectation, Observed
from iseldiff.oracles.execution.inputs import Inputs
from iseldiff.oracles.execution.program import Entry, Program
from iseldiff.oracles.execution.runner import Call, Returned, Stopped, cpu_and_features
from iseldiff.oracles.execution.witness import runs, spell
from iseldiff.oracles.llvm.compiler import Compiled

WRONG, FROZEN_POISON = "wrong code", "undef or frozen poison"
FROZEN_CONSTANT = "a freeze of what is always poison does not give one value"  # whatever is done with it
_OTHER_CHOICES = (-1, 1, 0x6B43A9B5C2E7F01D6B43A9B5C2E7F01D)


class Execution(Check):
    name = "execution"

    def run(self, bench: Bench, trials: Sequence[Trial]) -> None:
        configuration = trials[0].configuration
        runnable: list[tuple[Trial, Expectation]] = []
        for trial in trials:
            expectation = bench.runner.obstacle(trial.function, configuration) or trial.subject.expectation
            if isinstance(expectation, str) or not expectation.rows:
                _skip(trial, expectation if isinstance(expectation, str) else "no input for which the IR is defined")
            else:
                runnable.append((trial, expectation))
        if not runnable:
            return
        program, for_callers = Program(), configuration._replace(opt=0)  # which halves their cost
        entries = program.entries(bench.compiler, for_callers, [(each.function, each.code) for each, _ in runnable])
        judges = []
        for (trial, expectation), entry in zip(runnable, entries):
            if isinstance(entry, str):
                _skip(trial, entry)
            else:
                judges.append(_Judge(bench, trial, expectation, program, entry))
        calls = [judge.call(judge.entry, judge.inputs, judge.expectation.rows) for judge in judges]
        for judge, reply in zip(judges, bench.runner.run(configuration.target, program.code, calls)):
            judge.judge(reply)

    def keeps_cause(self, before: str, after: str) -> bool:
        """Frozen poison may turn out to play no part, but a reduction must not bring it in."""
        return after in (before, WRONG) or (before, after) == (FROZEN_CONSTANT, FROZEN_POISON)

    def explain(self, bench: Bench, trial: Trial) -> str:
        expectation = trial.subject.expectation
        if not trial.executed or isinstance(expectation, str):
            return ""
        verdict = next((each.summary for each in trial.findings if each.check == self.name), "all results are right")
        return f"Ran on {len(expectation.rows)} inputs for which the IR is defined: {verdict}."


def _skip(trial: Trial, reason: str) -> None:
    trial.skipped.append(f"not executed: {reason}")


class _Judge:
    """Turns what looks wrong in one function's calls into a finding, if it stands up."""

    def __init__(self, bench: Bench, trial: Trial, expectation: Expectation, program: Program, entry: Entry) -> None:
        self.bench, self.trial, self.expectation, self.program, self.entry = bench, trial, expectation, program, entry
        self.function, self.inputs = trial.function, expectation.inputs

    def call(self, entry: Entry, inputs: Inputs, rows: Sequence[int]) -> Call:
        return entry.call(inputs, rows, self.bench.runner.extension_for(self.function, self.trial.configuration))

    def judge(self, reply: Returned | Stopped) -> None:
        if isinstance(reply, Stopped) and (reason := self._machine_at_fault(reply)):
            return _skip(self.trial, reason)
        self.trial.executed = True
        suspects = self._suspects(reply)
        if suspects and self.expectation.outcome.chose:
            suspects = self._that_no_choice_allows(suspects)
        for row in sorted(suspects, key=self._complexity)[:3]:
            if finding := self._finding(self.expectation.only(row)):
                return self.trial.findings.append(finding)

    def _machine_at_fault(self, stopped: Stopped) -> str:
        cpu, features = cpu_and_features(self.function, self.trial.configuration)
        if stopped.reason == "SIGILL" and (cpu or features):
            return "an instruction that this CPU lacks"
        return "" if stopped.trapped else stopped.reason

    def _suspects(self, reply: Returned | Stopped) -> dict[int, Observed]:
        rows, expectation = self.expectation.rows, self.expectation
        if isinstance(reply, Stopped):
            return {rows[reply.row]: Observed((), b"", reply.reason)}
        wrong = expectation.wrong_results(rows, reply.results)
        if not (wrong or expectation.memory.written or reply.changed):
            return {}
        images = [reply.changed.get(at, self.inputs.images[row]) for at, row in enumerate(rows)]
        return {
            row: Observed([lane[at] for lane in reply.results], images[at])
            for at, row in enumerate(rows)
            if row in wrong or expectation.wrong_bytes(row, images[at])
        }

    def _that_no_choice_allows(self, suspects: dict[int, Observed]) -> dict[int, Observed]:
        """The solver is dear, so it sees only a few inputs: first those where the choice seems not to matter."""
        rows, others = list(suspects), []
        for value in _OTHER_CHOICES:
            others.append(Expectation(self.function, self.inputs, partial(number, value=value)))
            if not (rows := [row for row in rows if not others[-1].allows(row, suspects[row])]):
                return {}
        rows.sort(key=lambda row: len({_expected(each, row) for each in (self.expectation, *others)}))
        for row in rows[: 1 if self.trial.subject.rows <= QUICK_ROWS else 8]:
            if self._is_wrong(self.expectation.only(row), suspects[row]):
                return {row: suspects[row]}
        return {}

    def _is_wrong(self, one: Expectation, observed: Observed) -> bool:
        try:
            return one.forbids(observed)
        except Unsupported:
            self.trial.skipped.append("result not judged: it depends on frozen poison")
            return False

    def _observe(self, one: Inputs, entry: Entry) -> Observed | None:
        [reply] = self.bench.runner.run(
            self.trial.configuration.target, self.program.code, [self.call(entry, one, [0])]
        )
        if isinstance(reply, Stopped):
            return None if self._machine_at_fault(reply) else Observed((), b"", reply.reason)
        return Observed([number for [number] in reply.results], reply.changed.get(0, one.images[0]))

    def _fails(self, one: Expectation, entry: Entry | None = None) -> Observed | None:
        observed = self._observe(one.inputs, entry or self.entry)
        return observed if observed and self._is_wrong(one, observed) else None

    def _complexity(self, row: int) -> int:
        return sum(lane.bits.at(row).bit_count() for lanes in self.inputs.arguments for lane in lanes)

    def _finding(self, one: Expectation) -> Finding | None:
        """The input must fail again, alone. It is then made as plain as it can be."""
        if not (observed := self._fails(one)) or not self._fails_whoever_calls(one):
            return None
        cause = WRONG
        if one.outcome.chose:
            cause = FROZEN_CONSTANT if _freezes_sure_poison(self.expectation) else FROZEN_POISON
        witness, [image] = one.witness(0), one.inputs.images
        if (trimmed := witness.image(len(one.inputs.buffers))) != image:
            if again := self._fails(plainer := one.but(images=[trimmed])):
                one, observed = plainer, again
            else:  # the code reads what the IR does not
                witness = witness._replace(memory=runs(image, range(len(image))))
        if again := self._fails(one.but(junk=[0])):
            witness, observed = witness._replace(junk=0), again
        outcome = describe_outcome(one, observed)
        summary = f"expected {outcome['expected']}, got {outcome['actual']}"
        summary += ", with junk in bits that the ABI leaves undefined" * bool(witness.junk)
        return Finding(
            "miscompile", Execution.name, cause, cause != FROZEN_CONSTANT, summary, witness.as_evidence() | outcome
        )

    def _fails_whoever_calls(self, one: Expectation) -> bool:
        """Selectors need not agree on how to pass an exotic type, and a caller can be miscompiled too."""
        if not self.entry.callee:
            return True
        compiler, plain = self.bench.compiler, self.trial.configuration._replace(selector="dag", opt=2)
        arguments = [lane.bits.at(0) for lanes in one.inputs.arguments for lane in lanes]
        result = [lane.bits.at(0) for lane in one.outcome.result]
        controls = [returning(self.function, result), receiving(self.function, arguments)]
        compiled = [
            (f, code) for f, code in zip(controls, compiler.compile(controls, plain)) if isinstance(code, Compiled)
        ]
        own, *others = self.program.entries(compiler, plain, [(self.function, self.trial.code), *compiled])
        seen = [self._observe(one.inputs, entry) for entry in others if isinstance(entry, Entry)]
        if [each and each.result for each in seen] != [result, [1]]:
            self.trial.skipped.append("result not judged: LLVM's own caller garbles values of its types")
            return False
        return isinstance(own, Entry) and bool(self._fails(one, own))


def _freezes_sure_poison(expectation: Expectation) -> bool:
    def is_poison(value: Value) -> bool:
        if isinstance(value, Local):
            return any(lane.poison.is_always(1) for lane in expectation.outcome.values.get(value.name, ()))
        return isinstance(value, Symbol)

    return any(each.op == "freeze" and is_poison(each.operands[0]) for each in expectation.function.instructions())


def _expected(expectation: Expectation, row: int) -> str:
    return spell(None if lane.poison.at(row) else lane.bits.at(row) for lane in expectation.outcome.result)


def describe_outcome(expectation: Expectation, observed: Observed) -> dict[str, Any]:
    expected, actual = _expected(expectation, 0), observed.trap or spell(observed.result)
    if not observed.trap and (offsets := expectation.wrong_bytes(0, observed.image)):
        expected, actual = (
            "; ".join([result, *(f"[{at:#x}] = {data.hex(' ')}" for at, data in runs(image, offsets).items())])
            for result, image in ((expected, bytes(expectation.memory.images[0])), (actual, observed.image))
        )
    return {"expected": expected, "actual": actual}
