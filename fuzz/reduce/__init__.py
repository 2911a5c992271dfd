"""One reducer for every verdict: try smaller functions, many to a module, and keep one that shows the same fault."""

from __future__ import annotations

import math
import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from itertools import chain, islice, repeat

from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.reduce.agreement import conventions_at_the_edge, disagreements
from iseldiff.fuzz.reduce.candidates import Known, Pass
from iseldiff.fuzz.reduce.complexity import complexity, renamed
from iseldiff.fuzz.reduce.passes import PASSES, isolate
from iseldiff.fuzz.reduce.witnesses import carried_over
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.printer import print_module, without_unused
from iseldiff.model.targets import DEFAULT_TARGETS
from iseldiff.oracles.checks.base import QUICK_ROWS, THOROUGH_ROWS, VERDICTS, Finding, Subject, Trial
from iseldiff.oracles.checks.crash import message_of
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import checks_to_show, examine, with_the_rest
from iseldiff.oracles.execution.runner import cpu_and_features
from iseldiff.oracles.execution.witness import Witness
from iseldiff.oracles.intrinsics.processor import calls_compile_alone
from iseldiff.oracles.llvm.cpus import COMMON_FEATURES
from iseldiff.oracles.llvm.failures import HANG
from iseldiff.oracles.llvm.nodes import unhandled_opcode
from iseldiff.oracles.toolchain import Toolchain

MAX_COMPILES = 4000
FOR_A_CRASH, FOR_A_LONG_ONE, GROWING = (1,) * 24, (1, 1, 2, 2, 2), (4, 8, 16, 32)  # candidates to a module
BOLDEST = 7  # candidates of a pass
SHORT, FEW_ROWS = 8, 3  # of a program with more instructions, a candidate is run on the witness and little else

_SCALABLE_FEATURE = re.compile(r"\+(sve|sme|zve|v9|v$)")


def reduce(
    toolchain: Toolchain,
    case: Case,
    alternatives: Sequence[Configuration] = (),
    deadline: float = math.inf,
    checks: Sequence[str] = (),
    admits: Callable[[Trial, Finding], bool] | None = None,
) -> Case | None:
    """The smallest case found, or None if the finding does not reproduce.

    `alternatives` are plainer configurations to move to, plainest first. `checks` add their evidence at the end.
    `admits` is a further condition on each step.
    """
    reducer = _Reducer(toolchain, case, deadline)
    reducer.admits = admits
    if case.cause == HANG:
        checks = ()
    # A hang is reduced under a short limit, and confirmed under the usual one.
    with toolchain.compiler.impatiently() if case.cause == HANG else nullcontext():
        if not reducer.adopt_first([reducer.subject]):
            return None
        original = reducer.subject, reducer.configuration
        reducer.shrink()
        while reducer.simplify_configuration(alternatives):
            reducer.shrink()
    function, witness = renamed(reducer.subject.function, reducer.subject.witness, original[0].function.name)
    plain = Subject(function, witness=witness)
    for subject, configuration in (plain, reducer.configuration), (reducer.subject, reducer.configuration), original:
        subject = Subject(subject.function, witness=subject.witness, rows=THOROUGH_ROWS // 4)
        [trial] = examine(toolchain, [subject], configuration, checks_to_show(case.check, checks))
        if (
            case.is_fault
            and trial.findings
            and VERDICTS.index(trial.findings[0].verdict) < VERDICTS.index(case.verdict)
        ):
            # The fault now shows in a worse form, as when a later pass no longer hides a bad zero extension.
            worse = Case.of(trial.findings[0], subject.function, configuration, toolchain.build, case.origin)
            if reduced := reduce(toolchain, worse, alternatives, deadline, checks):
                return reduced
        if finding := case.matching(trial.findings):
            return Case.of(with_the_rest(finding, trial), subject.function, configuration, toolchain.build, case.origin)
    return None


def _keeps_scalable_vectors_legal(before: Subject, configuration: Configuration, trial: Trial) -> bool:
    """Without the feature or the CPU that has them, LLVM may rightly stop in the same way."""

    def providers(cpu: str, features: list[str]) -> set[str]:
        return set(filter(_SCALABLE_FEATURE.match, features)) or {cpu}

    if not (before.is_scalable and trial.subject.is_scalable):
        return True
    had = providers(*cpu_and_features(before.function, configuration))
    return bool(had & providers(*cpu_and_features(trial.function, trial.configuration)))


class _Reducer:
    def __init__(self, toolchain: Toolchain, case: Case, deadline: float) -> None:
        self.toolchain, self.case, self.deadline = toolchain, case, deadline
        self.subject, self.configuration = case.subject(toolchain.reader_of(case.ir), QUICK_ROWS), case.configuration
        self.known: Known = {}
        self.admits: Callable[[Trial, Finding], bool] | None = None
        self.is_defined = self.subject.under(self.configuration, toolchain).is_defined
        self.calls_are_sound = calls_compile_alone(
            toolchain.build, toolchain.runner, self.subject.function, self.configuration
        )
        self.tried: set[str] = set()
        self.place = 0  # of the last success, among the candidates of its pass
        self.work_limit = toolchain.compiler.work + MAX_COMPILES

    def shrink(self) -> None:
        """A first round gives each pass only its boldest candidates, which is where a large function loses most."""
        self.tried.clear()
        self._step(self._untried(isolate))
        self._round(BOLDEST)
        self._round(None)

    def _round(self, most_misses: int | None) -> None:
        """Each pass runs until it is stuck, and all of them again until none gets anywhere."""
        stuck = 0
        while stuck < len(PASSES):
            for make_candidates in PASSES:
                start = 0
                while self._step(islice(self._untried(make_candidates, start), most_misses)):
                    # In a longer program, what has just failed would mostly fail again. It waits for the next round.
                    stuck, start = 0, self.place if self.size > SHORT else 0
                stuck += 1

    @property
    def size(self) -> int:
        return sum(each.size for each in self.subject.function.definitions)

    def _step(self, candidates: Iterator[tuple[int, Function]]) -> bool:
        """Modules start small and grow: a success wastes the rest of its module, and a crash in one happens twice."""
        is_short = self.size <= SHORT
        first = FOR_A_CRASH if self.case.verdict == "crash" else () if is_short else FOR_A_LONG_ONE
        rows = FEW_ROWS if self.subject.witness and not is_short else QUICK_ROWS
        for count in chain(first, GROWING, repeat(GROWING[-1])):
            is_spent = self.toolchain.compiler.work >= self.work_limit or time.time() >= self.deadline
            if is_spent or not (taken := list(islice(candidates, count))):
                break
            functions = sorted((function for _, function in taken), key=complexity)
            with self.toolchain.compiler.impatiently():
                if self.adopt_first([Subject(each, rows, self._witness_for(each)) for each in functions]):
                    self.place = taken[0][0]
                    return True
        return False

    def _witness_for(self, candidate: Function) -> Witness | None:
        witness = self.subject.witness
        return witness and carried_over(witness, self.case.summary, self.subject.function, candidate)

    def _untried(self, make_candidates: Pass, start: int = 0) -> Iterator[tuple[int, Function]]:
        """Each with its place among all that the pass makes."""
        program = self.subject.function
        bound, tolerated = complexity(program), self._flaws(program)
        for place, made in islice(enumerate(make_candidates(program, self.known)), start, None):
            candidate = without_unused(made)
            is_fit = complexity(candidate) < bound and self._flaws(candidate) <= tolerated
            if is_fit and (text := print_module([candidate])) not in self.tried:
                self.tried.add(text)
                yield place, candidate

    def _flaws(self, program: Function) -> int:
        """Wrong code must stay in the case, and not move into a caller or a stub that only the runner has."""
        return disagreements(program) + (self.case.verdict == "miscompile") * conventions_at_the_edge(program)

    def adopt_first(self, subjects: Sequence[Subject], configuration: Configuration | None = None) -> bool:
        for trial in examine(
            self.toolchain, subjects, configuration or self.configuration, checks_to_show(self.case.check)
        ):
            finding = self.case.matching(trial.findings)
            if (
                finding
                and self._stops_at_the_same_opcode(finding)
                and self._is_as_sound(trial)
                and _keeps_scalable_vectors_legal(self.subject, self.configuration, trial)
                and (not self.admits or self.admits(trial, finding))
            ):
                self._adopt(trial, finding)
                return True
        return False

    def _stops_at_the_same_opcode(self, finding: Finding) -> bool:
        """The type legalizer has one message for every opcode that it lacks, and each is a fault of its own."""
        before = unhandled_opcode(message_of(self.case.evidence))
        return not before or unhandled_opcode(message_of(finding.evidence)) in (before, "")

    def _is_as_sound(self, trial: Trial) -> bool:
        """A reduction must not bring in a mistake of ours, which the same crash might then be blamed on."""
        if self.is_defined and not trial.subject.is_defined:
            return False
        return not self.calls_are_sound or calls_compile_alone(
            self.toolchain.build, self.toolchain.runner, trial.function, trial.configuration
        )

    def _adopt(self, trial: Trial, finding: Finding) -> None:
        """The witness gets the value of every instruction, so that it still serves when one becomes a parameter."""
        self.configuration = trial.configuration
        self.case = self.case.model_copy(update={"cause": finding.cause, "summary": finding.summary})
        self.subject, self.known = trial.subject, {}
        if witness := Witness.from_evidence(finding.evidence):
            expectation = Subject(trial.function, 1, witness, processor=trial.subject.processor).expectation_at()
            if not isinstance(expectation, str):
                values = expectation.outcome.values
                self.known = {name: tuple(lane.bits.at(0) for lane in lanes) for name, lanes in values.items()}
            self.subject = Subject(
                trial.function, witness=witness._replace(arguments={**witness.arguments, **self.known})
            )

    def simplify_configuration(self, alternatives: Sequence[Configuration]) -> bool:
        """As far as it goes with this function. Gives whether anything has changed."""
        before = self.configuration
        while self._move_to_one_of(alternatives) or self._drop_a_model() or self._drop_a_feature():
            pass
        return self.configuration != before

    def _move_to_one_of(self, alternatives: Sequence[Configuration]) -> bool:
        own = self.configuration
        moved = [own._replace(selector=each.selector, opt=each.opt) for each in alternatives]
        plainer = moved[: moved.index(own)] if own in moved else moved
        return any(time.time() < self.deadline and self.adopt_first([self.subject], each) for each in plainer)

    def _drop_a_model(self) -> bool:
        own = self.configuration
        plainer = own._replace(code_model="", reloc=""), own._replace(code_model=""), own._replace(reloc="")
        on_linux = [own._replace(other_triple="")] * (own.target in DEFAULT_TARGETS)
        return any(
            self.adopt_first([self.subject], each) for each in dict.fromkeys((*plainer, *on_linux)) if each != own
        )

    def _drop_a_feature(self) -> bool:
        own = self.configuration
        if own.cpu:
            stand_ins = ["", own.features, *COMMON_FEATURES.get(own.target, ())]
            stand_ins += [f"{each},{own.features}" for each in stand_ins[2:] if own.features]
            plainer = [
                *(own._replace(cpu="", features=each) for each in dict.fromkeys(stand_ins)),
                own._replace(features=""),
            ]
        else:
            features = own.features.split(",")
            others = [",".join(each for each in features if each != dropped) for dropped in features]
            plainer = [own._replace(features=each) for each in dict.fromkeys(["", *others])]
        return any(each != own and self.adopt_first([self.subject], each) for each in plainer)
