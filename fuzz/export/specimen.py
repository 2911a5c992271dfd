"""A case as it is exported: its IR, its `llc` arguments, and what a build makes of the two."""

from __future__ import annotations

import re
from typing import NamedTuple

from iseldiff.fuzz.cases.case import Case
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.printer import print_module
from iseldiff.oracles.checks import CHECKS
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.llvm.builds import Build
from iseldiff.oracles.llvm.failures import Crash, read_failure

SECONDS = 10  # of CPU time for one compile
STOP_AT_MIR = "-stop-after=finalize-isel"
_SEEN_IN_MIR = ("unsound-zext", "mismatch")


class Outcome(NamedTuple):
    output: str
    crash: Crash | None = None
    by_signal: bool = False

    @property
    def listing(self) -> list[str]:
        """The function's own lines of assembly or MIR, with their blanks squeezed."""
        body = re.search(r"(?ms)^body: +\|\n(.*?)^\.\.\.$|^([^\n]+:\s+(?:#|//) @.*?)^\.Lfunc_end", self.output)
        lines = (body[1] or body[2] if body else "").split("\n")
        return [" ".join(line.split()) for line in lines if line.strip()]


class Specimen(NamedTuple):
    case: Case
    function: Function

    @staticmethod
    def of(case: Case, build: Build) -> Specimen:
        if not re.fullmatch(r"[\w.,+-]*", case.configuration.cpu + case.configuration.features):
            raise InputError(f"no such CPU or features: {str(case.configuration)!r}")
        function = case.subject(build).function
        # The driver calls `f`. A function that runs refers to no global, so the name is free.
        return Specimen(case, function._replace(name="f") if case.verdict == "miscompile" else function)

    @property
    def ir(self) -> str:
        return print_module([self.function])

    @property
    def in_mir(self) -> bool:
        return self.case.verdict in _SEEN_IN_MIR

    @property
    def options(self) -> list[str]:
        case = self.case
        if case.verdict == "crash":
            return list(CHECKS[case.check].options(case.configuration))
        return [STOP_AT_MIR] * self.in_mir

    @property
    def arguments(self) -> list[str]:
        remarks = "-fast-isel-report-on-fallback"
        return [each for each in self.case.configuration.llc_arguments() if each != remarks] + self.options

    def compiled_by(self, build: Build, ir: str = "", to_the_end: bool = False) -> Outcome:
        configuration = self.case.configuration
        emitted = build.emit(ir or self.ir, configuration, [] if to_the_end else self.options, SECONDS, assembly=True)
        if emitted.status is None:
            return Outcome(emitted.output.decode(errors="replace"))
        failure = read_failure(emitted.log, emitted.status, configuration.target)
        if not isinstance(failure, Crash):
            complaint = re.search(r"(LLVM ERROR|error): .*", emitted.log)
            failure = Crash(complaint[0] if complaint else failure.reason, True, emitted.log)
        return Outcome("", failure, emitted.status < 0)


def is_assertion(cause: str) -> bool:
    return "Assertion" in cause or "UNREACHABLE" in cause
