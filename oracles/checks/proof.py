"""Prove that the selected MIR refines the IR for every input, or find an input on which it does not."""

from __future__ import annotations

from collections import Counter

from iseldiff.model.address_space import BUFFERS
from iseldiff.model.bits import Unsupported
from iseldiff.model.ir.function import CALLS, Function, Instruction
from iseldiff.model.mir.function import MachineFunction
from iseldiff.model.mir.promised import MAX_TURNS
from iseldiff.model.mir.refinement import refute
from iseldiff.model.mir.semantics import INSTRUCTION_SETS
from iseldiff.model.mir.semantics.floats import FOR_THE_SOLVER
from iseldiff.oracles.checks.arbitration import require_right_code, withdraw_missed_optimization
from iseldiff.oracles.checks.base import Check, CheckResult, Finding, Subject, Tallies, Trial
from iseldiff.oracles.checks.execution import Execution
from iseldiff.oracles.checks.prediction import Model, judge_trial
from iseldiff.oracles.checks.summaries import commonest, table_of
from iseldiff.oracles.checks.zext import ZeroExtensions
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.execution.witness import Witness
from iseldiff.oracles.llvm.builds import Build
from iseldiff.oracles.llvm.selector_input import selected_code
from iseldiff.oracles.toolchain import Toolchain

TABLE = "proof"
PROVED, COUNTEREXAMPLE, UNKNOWN = "proved", "counterexample", "unknown: "


def counterexample(function: Function, mir: MachineFunction, target: str, share: float = 1) -> Witness | None:
    """None is a proof. Raises `Unsupported` if the answer is unknown."""
    found = refute(function, mir, target, BUFFERS[0], share)
    return Witness(*found) if found else None


class Proof(Check):
    name = "prove"
    is_dear = True
    headline = "always"
    share = 1.0  # of the solver's usual effort
    proves_predictions = True

    def applies(self, configuration: Configuration, build: Build) -> bool:
        return configuration.target in INSTRUCTION_SETS

    def judge(self, toolchain: Toolchain, trial: Trial) -> CheckResult | None:
        if any(table == TABLE for table, _ in trial.tallies):  # as a mismatch
            return None
        result, mir = CheckResult(), selected_code(trial.function, trial.code)
        try:
            _refuse_a_long_loop(trial)
            witness = counterexample(trial.function, mir, trial.configuration.target, self.share)
            answer = _confirm(toolchain, trial, witness, result) if witness else PROVED
        except Unsupported as reason:
            answer = f"{UNKNOWN}{reason}"
        result.tallies[TABLE, answer] += 1
        if mismatch := _mismatch(trial):
            # After an unknown answer, the same obstacle would cost as much again.
            if self.proves_predictions and not answer.startswith(UNKNOWN):
                result.skipped += _prove_prediction(trial)
            if answer == COUNTEREXAMPLE:
                withdraw_missed_optimization(result, mismatch)
        return result

    def explain(self, toolchain: Toolchain, trial: Trial) -> str:
        answer = next((key for table, key in trial.tallies if table == TABLE), "")
        return "Proved: the MIR refines the IR for every input." if answer == PROVED else answer and f"Proof: {answer}."

    def summarize(self, tallies: Tallies) -> list[str]:
        answers = table_of(tallies, TABLE)
        if not answers:
            return []
        proved, refuted = answers.pop(PROVED, 0), answers.pop(COUNTEREXAMPLE, 0)
        reasons = commonest(Counter({key.removeprefix(UNKNOWN): count for key, count in answers.items()}))
        counts = f"Proof: {proved:,} proved, {refuted:,} with a counterexample, {answers.total():,} unknown"
        return [f"{counts} ({reasons})" if reasons else counts]


class ProofOfMismatches(Proof):
    """Where LLVM leaves the model's rules is the likeliest place for a fault that few inputs show.

    Nobody has asked for this proof, so it is brief. Most questions that the solver can decide at all are easy.
    """

    share, proves_predictions = 1 / 80, False

    def judge(self, toolchain: Toolchain, trial: Trial) -> CheckResult | None:
        return super().judge(toolchain, trial) if _mismatch(trial) else None


def _refuse_a_long_loop(trial: Trial) -> None:
    """One that the inputs have shown. The solver would take a question for each turn to find that out."""
    ran = trial.subject.expectation if trial.executed else ""
    if not isinstance(ran, str) and ran.outcome.frame.turns > 2 * MAX_TURNS:  # it counts turns in another order
        raise Unsupported("loop")


def _mismatch(trial: Trial) -> Finding | None:
    return next((each for each in trial.findings if each.check == Model.name), None)


def _confirm(toolchain: Toolchain, trial: Trial, witness: Witness, result: CheckResult) -> str:
    """Hand the input to the checks that need no solver, so that the finding is theirs and replays as theirs do."""
    rerun = Trial(Subject(trial.function, witness=witness), trial.configuration, trial.compiled)
    for check in (Execution(), ZeroExtensions()):
        check.apply(toolchain, [rerun])
    known = {finding.check for finding in trial.findings}
    result.findings += [finding for finding in rerun.findings if finding.check not in known]
    result.executed = rerun.executed
    if rerun.findings:
        return COUNTEREXAMPLE
    if any(map(_is_left_open, trial.function.instructions())):
        return f"{UNKNOWN}a counterexample that counts on what floats or callees might give"
    return f"{UNKNOWN}a counterexample that {'the object code gets right' if rerun.executed else 'cannot be run here'}"


def _is_left_open(instruction: Instruction) -> bool:
    is_call = instruction.op in CALLS and not instruction.callee.startswith("@llvm.")
    return is_call or (instruction.op in FOR_THE_SOLVER and instruction.op != "fcmp")


def _prove_prediction(trial: Trial) -> list[str]:
    """Gives the reason if it cannot be done."""
    verdict, target = judge_trial(trial), trial.configuration.target
    function, predicted = verdict.function, verdict.prediction.mir
    try:
        if witness := counterexample(function, predicted, target):
            require_right_code(Subject(function, witness=witness), predicted, target)
    except Unsupported as reason:
        return [f"prediction not proved: {reason}"]
    return []
