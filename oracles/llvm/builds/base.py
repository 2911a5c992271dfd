"""What every kind of LLVM can do."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.llvm.coverage.traps import Request

SECONDS_TO_READ, SECONDS_TO_OPTIMIZE = 120, 10
BITCODE = (b"BC\xc0\xde", b"\xde\xc0\x17\x0b")
PROBE = "define i32 @probe(i32 %a) {\n  %b = add i32 %a, 1\n  ret i32 %b\n}\n"


class InvalidIR(Exception):
    """LLVM's parser or IR verifier rejects the text. The message is LLVM's."""


class Emitted(NamedTuple):
    output: bytes
    log: str
    status: int | None = None  # set if LLVM died: the exit status, or minus the signal


class Build(ABC):
    version: tuple[int, ...]

    def __init__(self, spec: str) -> None:
        self.spec = spec

    def __str__(self) -> str:
        return f"LLVM {self.release}" + (f" ({self.spec})" if self.spec else "")

    @property
    def release(self) -> str:
        return ".".join(map(str, self.version))

    @cached_property
    def has_assertions(self) -> bool:
        """Debug output is compiled in exactly when assertions are."""
        return "SelectionDAG" in self.emit(PROBE, Configuration("x86_64"), ["-debug-only=isel"], 10, assembly=True).log

    def spelled(self, text: str) -> str:
        """IR as we print it, with the literals that this build accepts."""
        return text

    def pause(self) -> None:  # noqa: B027
        """End its idle processes, to free their memory. The next request starts new ones."""

    @abstractmethod
    def binaries(self) -> list[str]:
        """The files that may hold its code generator."""

    @abstractmethod
    def normalize(self, source: bytes) -> str:
        """Parse and verify UTF-8 text or bitcode, and print it."""

    @abstractmethod
    def optimize(self, text: str, configuration: Configuration) -> str | None:
        """The module after `default<O2>`, with the loop and SLP vectorizers, for the configuration's machine.

        None if the middle end crashes or hangs, which is no finding. Raises `InvalidIR` if LLVM rejects the text.
        """

    @abstractmethod
    def emit(
        self,
        text: str,
        configuration: Configuration,
        options: Sequence[str],
        seconds: float,
        assembly: bool = False,
        buffered: bool = False,
        traps: Request | None = None,
    ) -> Emitted:
        """Compile one module to an object, or to verbose assembly, within `seconds` of CPU time.

        A death is the module's own doing: `MachineError` is raised if the machine keeps LLVM from answering.
        A `buffered` log costs less, but is cut short or out of order if LLVM dies.
        With `traps` LLVM runs on a copy of its code that has breakpoints.
        """
