"""What a check is given, and what it gives back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple, final

from iseldiff.model.bits import Unsupported
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.processor import Processor, no_processor
from iseldiff.model.ir.scalable import at_vscale, is_scalable, vscales_of
from iseldiff.model.targets import DEFAULT_TARGETS
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.execution.expectation import Expectation
from iseldiff.oracles.execution.exploration import explore
from iseldiff.oracles.execution.witness import Witness
from iseldiff.oracles.intrinsics.processor import processor_for
from iseldiff.oracles.llvm.builds import Build
from iseldiff.oracles.llvm.compiler import Compiled
from iseldiff.oracles.toolchain import Toolchain

# Highest first. All but the last are faults of LLVM.
VERDICTS = ("miscompile", "crash", "unsound-zext", "wrong-comment", "unsound-known-bits", "mismatch")
MISMATCH = VERDICTS[-1]
SELECTION = "finalize-isel"  # the pass that ends it

QUICK_ROWS, THOROUGH_ROWS = 32, 512

Label = Literal["", "new", "shared", "fixed", "changed"]  # against a baseline, if there is one
Tallies = Counter[tuple[str, str]]  # by table, and by key within it


class Finding(NamedTuple):
    verdict: str
    check: str
    cause: str  # reduction keeps it, and the signature is made of it: no registers, constants, paths or line numbers
    generic: bool  # whether unrelated faults may share the cause, so that the signature needs the operations too
    summary: str  # one line for people
    evidence: Mapping[str, Any]  # plain data, saved as YAML; a witness goes in by `Witness.as_evidence`
    label: Label = ""
    suspects: tuple[str, ...] = ()  # of a crash: what its backtrace names

    @property
    def is_fault(self) -> bool:
        return self.verdict != MISMATCH


@dataclass
class CheckResult:
    """What one check makes of one function."""

    findings: list[Finding] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # what could not be checked, as reasons fit for counting
    tallies: Tallies = field(default_factory=Counter)
    executed: bool = False  # whether its code ran on a defined input
    reached: int = 0  # if so, how many of its blocks such inputs came to
    withdrawn: Sequence[Finding] = ()  # those of earlier checks that it corrects


@dataclass
class Subject:
    """A function, with what is known of it under every configuration."""

    function: Function
    rows: int = QUICK_ROWS  # how many inputs to try
    witness: Witness | None = None  # an input to try first
    target: str = ""  # if what it does depends on that
    processor: Processor = no_processor  # if it calls target intrinsics
    _on: dict[str, Subject] = field(default_factory=dict, repr=False, compare=False)
    _at: dict[int, Expectation | str] = field(default_factory=dict, repr=False, compare=False)

    def on(self, target: str) -> Subject:
        """Itself, unless it has a `va_list`, which each target lays out in its own way."""
        if target == self.target or not any(
            each.name.startswith("llvm.va_") for each in self.function.module.functions
        ):
            return self
        return self._on.setdefault(target, Subject(self.function, self.rows, self.witness, target, self.processor))

    def under(self, configuration: Configuration, toolchain: Toolchain) -> Subject:
        """With the meaning that this build and machine give to its target intrinsics."""
        own = self.on(configuration.target)
        processor = processor_for(toolchain.build, toolchain.runner, self.function, configuration)
        return Subject(own.function, own.rows, own.witness, own.target, processor) if processor else own

    @cached_property
    def expectation(self) -> Expectation | str:
        """Its inputs and what the IR does on them, or why the interpreter cannot say."""
        try:
            return explore(self.function, self.rows, self.witness, self.target, self.processor)
        except Unsupported as reason:
            return str(reason)

    @cached_property
    def is_scalable(self) -> bool:
        return is_scalable(self.function)

    def expectation_at(self, vscale: int | None = None) -> Expectation | str:
        """Also of a function with scalable vectors: by default at the length of its witness, if it permits that."""
        if not self.is_scalable or vscale == 0:
            return self.expectation
        if vscale is None:
            permitted = vscales_of(self.function) or (1,)
            vscale = self.witness.vscale if self.witness and self.witness.vscale in permitted else permitted[0]
        if vscale not in self._at:
            try:
                self._at[vscale] = explore(
                    at_vscale(self.function, vscale), self.rows, self.witness, self.target, self.processor
                )
            except Unsupported as reason:
                self._at[vscale] = str(reason)
        return self._at[vscale]

    @property
    def is_defined(self) -> bool:
        """Whether the interpreter understands it, and it is defined on some input."""
        expectation = self.on(self.target or DEFAULT_TARGETS[0]).expectation_at()
        return not isinstance(expectation, str) and bool(expectation.rows)


@dataclass
class Trial:
    """One function under one configuration, with the sum of its `CheckResult`s."""

    subject: Subject
    configuration: Configuration
    compiled: Compiled | None = None
    findings: list[Finding] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    tallies: Tallies = field(default_factory=Counter)
    executed: bool = False
    reached: int = 0
    blocks: Set[int] = frozenset()  # of LLVM: those whose breakpoints its compile met
    baseline: Trial | None = None  # the same under the baseline build

    @property
    def function(self) -> Function:
        return self.subject.function

    @property
    def code(self) -> Compiled:
        """Checks are given only trials that compiled."""
        assert self.compiled
        return self.compiled

    def add(self, result: CheckResult) -> None:
        """The highest verdict stays first."""
        if result.findings or result.withdrawn:
            kept = [each for each in self.findings if each not in result.withdrawn]
            self.findings = sorted(kept + result.findings, key=lambda finding: VERDICTS.index(finding.verdict))
        self.skipped += result.skipped
        for key, count in result.tallies.items():
            self.tallies[key] += count
        self.executed |= result.executed
        self.reached = self.reached or result.reached


class Check:
    """A check defines `judge`, or else `run` if it gains from seeing a whole module. Neither changes a trial."""

    name: str
    is_dear: bool = False  # if so, it runs only when it is asked for, and never to reduce another check's finding
    every: int = 1  # a run gives it one batch in so many
    for_any_abi: bool = False  # whether it also takes code for other systems than Linux
    needs_baseline: bool = False
    runs_code: bool = False  # whether it can pass only a function whose code has run
    headline: Literal["", "in a run", "always"] = ""  # when the first line of `summarize` is shown unasked
    description: str = ""  # of its findings in a bug report, if their verdict's would mislead

    def applies(self, configuration: Configuration, build: Build) -> bool:
        return True

    def options(self, configuration: Configuration) -> Sequence[str]:
        """What it needs of the one compile that all checks share, such as `-print-after=PASS` for `Compiled.dumps`."""
        return ()

    def judge(self, toolchain: Toolchain, trial: Trial) -> CheckResult | None:
        """None if it has nothing to say."""
        return None

    def run(self, toolchain: Toolchain, trials: Sequence[Trial]) -> Sequence[CheckResult | None]:
        """One for each trial. They have all compiled, under the same configuration."""
        return [self.judge(toolchain, trial) for trial in trials]

    @final
    def apply(self, toolchain: Toolchain, trials: Sequence[Trial]) -> None:
        for trial, result in zip(trials, self.run(toolchain, trials), strict=True):
            if result:
                trial.add(result)

    def last_pass(self, configuration: Configuration) -> str:
        """The pass after which the MIR shows its findings. Empty if they take the whole compile."""
        return ""

    def keeps_cause(self, before: str, after: str) -> bool:
        """Whether a reduction that changes a finding's cause so still shows the same fault."""
        return before == after

    def llvm_is_unchanged(self, evidence: Mapping[str, Any], trial: Trial) -> bool:
        """For a saved mismatch that no longer shows: whether it is the model that has changed, and not LLVM."""
        return False

    def explain(self, toolchain: Toolchain, trial: Trial) -> str:
        """Its section of `iseldiff explain`, once `run` has seen the trial."""
        return ""

    def summarize(self, tallies: Tallies) -> list[str]:
        """Its lines of the closing summary, from the sum of all tallies."""
        return []
