"""A case as it is exported: its IR, the `llc` arguments that show its fault, and what a build makes of the two."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.export import known_bits
from iseldiff.fuzz.export.symbols import plain_names, renamed
from iseldiff.fuzz.reading import read_functions
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.printer import print_module, without_unused
from iseldiff.model.ir.processor import Processor, no_processor
from iseldiff.oracles.checks import CHECKS
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.execution.runner import Runner
from iseldiff.oracles.intrinsics.processor import processor_for
from iseldiff.oracles.llvm.backtrace import stack_trace
from iseldiff.oracles.llvm.builds import Build
from iseldiff.oracles.llvm.failures import Crash, read_failure
from iseldiff.oracles.llvm.known_bits import COMBINER, CONFIGURATION, TRANSLATOR
from iseldiff.oracles.llvm.units import with_symbols

SECONDS = 10  # of CPU time for one compile

_COMMENT = re.compile(r'("[^"]*")|;.*')  # the first branch steps over strings
_MIR = re.compile(r"(?ms)^(name: [^\n]*\n).*?^body: +\|\n(.*?)^\.\.\.$")
_ASSEMBLY = re.compile(r"(?ms)^([^\n]+:\s+(?:[#;@]|//) @.*?)^\.Lfunc_end")


class LlcOutcome(NamedTuple):
    output: str
    crash: Crash | None = None
    by_signal: bool = False
    answers: Sequence[str] = ()  # about known bits, for a case of those
    trace: Sequence[str] = ()  # of a crash

    @property
    def functions(self) -> list[list[str]]:
        """The lines of assembly or MIR of each, with their blanks squeezed. In MIR, only several need their names."""
        mir = _MIR.findall(self.output)
        texts = [name * (len(mir) > 1) + body for name, body in mir] or self.bodies
        return [[" ".join(line.split()) for line in text.split("\n") if line.strip()] for text in texts]

    @property
    def bodies(self) -> list[str]:
        """The assembly of each function as it was written, from its label on."""
        return _ASSEMBLY.findall(self.output)

    @property
    def listing(self) -> list[str]:
        return [line for lines in self.functions for line in lines]


class Reproducer(NamedTuple):
    case: Case
    function: Function
    configuration: Configuration
    last_pass: str = ""  # after which the MIR shows the fault; empty if it takes the whole compile
    claim: known_bits.Claim | None = None
    is_in_company: bool = False  # whether its module has more than the function needs, as that of an unconfirmed case
    processor: Processor = no_processor  # for its target intrinsics

    @staticmethod
    def of(case: Case, build: Build) -> Reproducer:
        if not re.fullmatch(r"[\w.,+-]*", case.configuration.cpu + case.configuration.features):
            raise InputError(f"no such CPU or features: {str(case.configuration)!r}")
        function, is_in_company = _function_of(case, build)
        if case.verdict == "unsound-known-bits":
            claim = known_bits.Claim.of(case)
            early = Reproducer(case, function, CONFIGURATION, TRANSLATOR, claim)
            is_there = any(claim.opcode in line.split() for line in early.compiled_by(build).listing)
            return early if is_there else early._replace(last_pass=COMBINER)
        processor = processor_for(build, Runner(), function, case.configuration) or no_processor
        return Reproducer(
            case,
            function,
            case.configuration,
            CHECKS[case.check].last_pass(case.configuration),
            None,
            is_in_company,
            processor,
        )

    @property
    def ir(self) -> str:
        function = with_symbols(self.function) if self.runs else self.function
        text = _COMMENT.sub(r"\1", self.case.ir) if self.is_in_company else print_module([function])
        return renamed(text, function, plain_names(function)) if self.runs else text

    @property
    def runs(self) -> bool:
        """Whether its fault shows by running the code."""
        return self.case.verdict == "miscompile" and not self.last_pass

    @property
    def options(self) -> list[str]:
        if self.case.verdict == "crash":
            return list(CHECKS[self.case.check].options(self.configuration))
        start = [f"-start-before={TRANSLATOR}"] if self.claim else []  # IR passes might remove the value
        return [*start, f"-stop-after={self.last_pass}"] if self.last_pass else []

    @property
    def arguments(self) -> list[str]:
        remarks = "-fast-isel-report-on-fallback"
        return [each for each in self.configuration.llc_arguments() if each != remarks] + self.options

    def compiled_by(self, build: Build, to_the_end: bool = False) -> LlcOutcome:
        options = [] if to_the_end else self.options
        emitted = build.emit(self.ir, self.configuration, options, SECONDS, assembly=True)
        if emitted.status is None:
            output = emitted.output.decode(errors="replace")
            return LlcOutcome(output, answers=known_bits.answers(build, output) if self.claim else ())
        failure = read_failure(emitted.log, emitted.status, self.configuration.target)
        if not isinstance(failure, Crash):
            complaint = re.search(r"(LLVM ERROR|error): .*", emitted.log)
            failure = Crash(complaint[0] if complaint else failure.reason, True, emitted.log)
        return LlcOutcome("", failure, emitted.status < 0, trace=stack_trace(emitted.log))


def _function_of(case: Case, build: Build) -> tuple[Function, bool]:
    """The one that the evidence names, or else the last; and whether the fault needs those beside it."""
    if not (every := read_functions(case.ir.encode(), build)):
        raise InputError("a case has a function, and this has none")
    named = (each for each in every if f"@{each.name}" == case.evidence.get("function"))
    function = without_unused(next(named, every[-1]))
    may_need_them = "function" in case.evidence or case.verdict == "crash"
    return function, may_need_them and len(every) > len(function.definitions)
