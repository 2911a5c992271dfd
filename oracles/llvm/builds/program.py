"""A program of the user's, run by a worker: so it is watched, tried again after a kill, and never left behind."""

from __future__ import annotations

import contextlib
import os
import re
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from iseldiff.oracles.llvm.builds.base import SECONDS_TO_READ, Emitted
from iseldiff.oracles.llvm.coverage.traps import Request
from iseldiff.oracles.worker import Worker
from iseldiff.oracles.worker.supervisor import MEMORY_LIMIT
from iseldiff.oracles.worker.watch import Watch, family_of, signal_each

_SCRIPT = Path(__file__).with_name("program_script.py")
_LLVM_LIBRARY = re.compile(r"libLLVM[-.]\S* => (.*) \(0x")


class _ProgramWatch(Watch):
    """Also ends a program that has run away. A timer would not reach the `llc` that a wrapper script starts."""

    watches_memory = True
    _at_first: float | None = None

    def look(self) -> None:
        import psutil

        super().look()
        if self._at_first is None:  # by now it has been running for one period
            self._at_first = self.used - self.every
        with contextlib.suppress(psutil.Error):
            is_late = self.used - self._at_first > self.seconds > 0
            if is_late or any(each.memory_info().rss > MEMORY_LIMIT for each in self.processes):
                signal_each(family_of(self.supervisor)[1:], signal.SIGPROF)


class ExternalProgram:
    def __init__(self, path: str) -> None:
        self.path = path
        self._worker = Worker(sys.executable, _SCRIPT, path, _ProgramWatch)

    def run(
        self,
        arguments: Sequence[str],
        source: bytes,
        seconds: float,
        opening: bytes = b"",
        traps: Request | None = None,
        **variables: str,
    ) -> Emitted:
        """If it succeeds, its output must begin with `opening`."""
        environment = os.environ | {"LLVM_DISABLE_SYMBOLIZATION": "1"} | variables
        reply = self._worker.ask(([self.path, *arguments], environment, source, opening, traps), seconds)
        return Emitted(reply.value or b"", reply.log.replace(f"{self.path}: ", ""), reply.status)

    def binaries(self) -> list[str]:
        """Itself and its libraries of LLVM. None for a script, which does not say what it runs."""
        with Path(self.path).open("rb") as file:
            if file.read(4) != b"\x7fELF":
                return []
        listing = self.run(["--version"], b"", SECONDS_TO_READ, LD_TRACE_LOADED_OBJECTS="1").output
        return [os.path.realpath(each) for each in (self.path, *_LLVM_LIBRARY.findall(os.fsdecode(listing)))]
