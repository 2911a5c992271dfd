"""Compile a case and its neighbours, and count for each of its marks the failing and the passing ones that have it."""

from __future__ import annotations

import math
import zlib
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence, Set
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import chain, islice

from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.causes.neighbours import mutants, other_configurations, plainer_functions
from iseldiff.fuzz.search.features import selected_features
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.parser import parse_function
from iseldiff.oracles.checks import CHECKS
from iseldiff.oracles.checks.base import Subject, Trial
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.examine import checks_to_show, examine
from iseldiff.oracles.llvm.builds import InvalidIR
from iseldiff.oracles.llvm.compiler import Compiler
from iseldiff.oracles.llvm.coverage.breakpoints import Breakpoints
from iseldiff.oracles.llvm.failures import HANG
from iseldiff.oracles.toolchain import Toolchain

ROWS = 8  # inputs for a neighbour, beside the case's witness
# In each round: plainer functions, mutants, and how many marks are still watched afterwards. A trap costs microseconds.
ROUNDS = ((3, 1, 1600), (5, 5, 1000), (6, 10, 1000))
SHARPENING = 6  # a mark's weight is its score to this power
MOST_CRASHES, MOST_HANGS = 5, 2  # among the neighbours, since each costs a process or a wait

# What LLVM does for this function says nothing about a fault.
ORDINARY = parse_function("""declare i32 @llvm.expect.i32(i32, i32)
define i64 @f(i32 %a, i32 %b, ptr %p, i64 %c) {
entry:
  %sum = add i32 %a, %b
  %old = load i32, ptr %p
  %less = icmp ult i32 %sum, %old
  br i1 %less, label %write, label %end
write:
  %likely = call i32 @llvm.expect.i32(i32 %sum, i32 0)
  %new = xor i32 %likely, 5
  store i32 %new, ptr %p
  br label %end
end:
  %result = phi i64 [ 1, %entry ], [ %c, %write ]
  ret i64 %result
}""")
_IN_A_NEW_PROCESS = "-opt-bisect-limit=1000000"  # it changes no code, and a worker cannot take it on midway


@cache
def _breakpoints(compiler: Compiler) -> Breakpoints | None:
    return None if isinstance(compiler.block_map, str) else Breakpoints(compiler.block_map)


@lru_cache(64)
def _commonplace(compiler: Compiler, configuration: Configuration, attributes: tuple[str, ...]) -> Set[int]:
    """With all that LLVM does only once for a process or a CPU, which would else count for whatever comes next."""
    breakpoints = _breakpoints(compiler)
    assert breakpoints
    breakpoints.arm(breakpoints.map.blocks)
    function = ORDINARY._replace(attributes=attributes)
    [result] = compiler.compile([function], configuration, [_IN_A_NEW_PROCESS], breakpoints=breakpoints)
    return frozenset() if isinstance(result, InvalidIR) else result.blocks


class Experiment:
    """Compiles for one case, each of which tells the marks that it has."""

    def __init__(self, toolchain: Toolchain, case: Case) -> None:
        """Raises `InvalidIR` or `InputError` if the build cannot read it."""
        self.toolchain, self.case, self.breakpoints = toolchain, case, _breakpoints(toolchain.compiler)
        self.subject = case.subject(toolchain.build, ROWS)
        self._watched: Set[int] = frozenset()

    def _patience(self, functions: Sequence[Function]) -> AbstractContextManager[None]:
        """A neighbour that hangs is not waited for."""
        is_the_case = self.case.cause != HANG and any(each is self.subject.function for each in functions)
        return nullcontext() if is_the_case else self.toolchain.compiler.impatiently()

    def examine(self, functions: Sequence[Function], configuration: Configuration | None = None) -> list[Trial]:
        subjects = [Subject(each, ROWS, self.subject.witness) for each in functions]
        checks, breakpoints = checks_to_show(self.case.check), self.breakpoints if self._watched else None
        with self._patience(functions):
            return examine(self.toolchain, subjects, configuration or self.case.configuration, checks, (), breakpoints)

    def accepts(self, configuration: Configuration) -> bool:
        try:
            self.toolchain.compiler.validate(configuration)
        except InputError:
            return False
        return True

    def fails(self, trial: Trial) -> bool:
        return bool(self.case.matching(trial.findings))

    def passes(self, trial: Trial) -> bool:
        return not trial.findings and (trial.executed if CHECKS[self.case.check].runs_code else bool(trial.compiled))

    def watch(self, marks: Iterable[int]) -> None:
        self._watched = frozenset(marks)
        if self.breakpoints:
            self.breakpoints.clear()
            self.breakpoints.arm(self._watched, recurring=True)

    def watched_in(self, trial: Trial) -> Set[int]:
        return self._watched & (trial.blocks if self.breakpoints else set(_opcodes(trial)))

    def all_marks(self, configuration: Configuration) -> list[int]:
        """But for the commonplace ones, in the order in which LLVM came to them. Afterwards none is watched."""
        self.watch(())
        compiler, function = self.toolchain.compiler, self.subject.function
        if not (breakpoints := self.breakpoints):
            return _opcodes(*self.examine([function], configuration))
        machine = tuple(each for each in function.attributes if each.startswith(('"target-', '"tune-')))
        commonplace = _commonplace(compiler, configuration, machine)
        breakpoints.arm(breakpoints.map.blocks)
        breakpoints.disarm(commonplace)
        with self._patience([function]):
            [result] = compiler.compile([function], configuration, breakpoints=breakpoints)
        reached = frozenset() if isinstance(result, InvalidIR) else result.blocks
        return [each for each in dict.fromkeys(breakpoints.latest) if each in reached]


def _opcodes(trial: Trial) -> list[int]:
    selected = selected_features(trial) if trial.compiled else ()
    return [zlib.crc32(each.encode()) for each in sorted(selected)]


@dataclass
class Spectrum:
    marks: list[int]  # those that are still of interest, in the order in which LLVM came to them
    function_of: Callable[[int], Hashable]
    failures: int = 1
    failing: Counter[int] = field(default_factory=Counter)
    passing: Counter[int] = field(default_factory=Counter)
    elsewhere: list[Configuration] = field(default_factory=list)  # under which the case's function fails too

    def score(self, mark: int) -> float:
        """Ochiai's: 1 if all failing functions have it and no passing one. The case itself is among the failing."""
        failing = 1 + self.failing[mark]
        return failing / math.sqrt(self.failures * (failing + self.passing[mark]))

    def count(self, experiment: Experiment, trials: Iterable[Trial]) -> None:
        for trial in trials:
            if experiment.fails(trial):
                self.failures += 1
                self.failing.update(experiment.watched_in(trial))
            elif experiment.passes(trial):
                self.passing.update(experiment.watched_in(trial))

    def weights(self, marks: Iterable[int]) -> dict[int, float]:
        return {each: round(self.score(each) ** SHARPENING, 5) for each in marks}

    def best(self, most: int) -> list[int]:
        """Early on, thousands tell equally well. Of those, every function of LLVM keeps its first few."""
        seen, turns = Counter[tuple[Hashable, float]](), {}
        for mark in self.marks:
            seen[key := (self.function_of(mark), score := self.score(mark))] += 1
            turns[mark] = -score, seen[key]
        best = set(sorted(self.marks, key=turns.__getitem__)[:most])
        return [each for each in self.marks if each in best]


def spectrum_of(experiment: Experiment, marks: list[int]) -> Spectrum:
    case, function, breakpoints = experiment.case, experiment.subject.function, experiment.breakpoints
    spectrum = Spectrum(marks, breakpoints.map.function_of if breakpoints else lambda mark: mark)
    plainer = plainer_functions(function)
    changed = mutants(function, 2 * sum(each[1] for each in ROUNDS), experiment.toolchain.build.version[0])
    for plain_ones, changed_ones, most in ROUNDS:
        experiment.watch(spectrum.marks)
        functions = chain(islice(plainer, plain_ones), islice(changed, changed_ones))
        spectrum.count(experiment, _affordable(experiment, functions, spectrum))
        spectrum.marks = spectrum.best(most)
    experiment.watch(spectrum.marks)
    for configuration in other_configurations(case.configuration):
        is_own_target = configuration.target == case.configuration.target
        if is_own_target and case.verdict == "crash" and spectrum.failures > _most_failures(case):
            continue
        if not experiment.accepts(configuration):
            continue
        [trial] = experiment.examine([function], configuration)
        spectrum.elsewhere += [configuration] * experiment.fails(trial)
        if is_own_target:  # another has other marks, whether it fails or not
            spectrum.count(experiment, [trial])
    return spectrum


def _most_failures(crash: Case) -> int:
    return MOST_HANGS if crash.cause == HANG else MOST_CRASHES


def _affordable(experiment: Experiment, functions: Iterable[Function], spectrum: Spectrum) -> Iterator[Trial]:
    if experiment.case.verdict != "crash":
        yield from experiment.examine(list(functions))
        return
    for function in functions:
        if spectrum.failures <= _most_failures(experiment.case):
            yield from experiment.examine([function])
