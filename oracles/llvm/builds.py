"""The kinds of LLVM that `--llvm` can name, behind one interface."""

from __future__ import annotations

import os
import re
import shutil
import signal
import subprocess
import sys
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from iseldiff.oracles.configuration import SELECTORS, Configuration
from iseldiff.oracles.elf import SymbolTable
from iseldiff.oracles.errors import InputError, InternalError
from iseldiff.oracles.llvm.releases import install_llvmlite
from iseldiff.oracles.worker import LLVMLITE_SCRIPT, Reply, worker_for

SECONDS_TO_READ = 120
PROBE = "define i32 @probe(i32 %a) {\n  %b = add i32 %a, 1\n  ret i32 %b\n}\n"

# What takes an option back, or leaves it without effect. A new process would cost as much as 30 functions.
_UNDO = {
    "-global-isel=0": "-global-isel=0",
    "-global-isel=1": "-global-isel=0",
    "-global-isel-abort=2": "-global-isel=0",
    "-fast-isel=0": "-fast-isel=0",
    "-fast-isel=1": "-fast-isel=0",
    "-fast-isel-report-on-fallback": "-fast-isel-report-on-fallback=0",
    "-verify-machineinstrs": "-verify-machineinstrs=0",
}
# LLVM writes each word of a dump with a system call of its own, which adds a third to a compile. No option changes
# that, so the worker calls the last three of these. The first is exported, and tells it where the library lies.
BUFFERING = (
    "LLVMPY_SetCommandLine",
    "_ZN4llvm4errsEv",
    "_ZN4llvm11raw_ostream11SetBufferedEv",
    "_ZN4llvm11raw_ostream16SetBufferAndModeEPcmNS0_10BufferKindE",
)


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
        return "SelectionDAG" in self.emit(PROBE, Configuration("x86_64"), ["-debug-only=isel"], 10).log

    @abstractmethod
    def normalize(self, source: bytes) -> str:
        """Parse and verify UTF-8 text or bitcode, and print it."""

    @abstractmethod
    def emit(
        self,
        text: str,
        configuration: Configuration,
        options: Sequence[str],
        seconds: float,
        assembly: bool = False,
        buffered: bool = False,
    ) -> Emitted:
        """Compile one module to an object, or to verbose assembly, within `seconds` of CPU time.

        A `buffered` log costs less, but is cut short or out of order if LLVM dies.
        """


class Llvmlite(Build):
    def __init__(self, spec: str, python: str) -> None:
        super().__init__(spec)
        self.worker = worker_for(python, LLVMLITE_SCRIPT)
        self.version, self._library = self.worker.ask(("describe",), SECONDS_TO_READ).value
        self._in_force: list[str] = []  # the options that the worker's process has taken on

    def normalize(self, source: bytes) -> str:
        reply = self._ask(("normalize", source), SECONDS_TO_READ)
        text, complaint = reply.value or ("", reply.log.partition("\n")[0] or "LLVM died while reading it")
        if complaint:
            raise InvalidIR(complaint.removeprefix("LLVM IR parsing error").strip())
        return str(text)

    def emit(
        self,
        text: str,
        configuration: Configuration,
        options: Sequence[str],
        seconds: float,
        assembly: bool = False,
        buffered: bool = False,
    ) -> Emitted:
        changes = self._switch_to([*SELECTORS[configuration.selector], *options])
        machine = (configuration.selector, *configuration.machine, configuration.code_model or "small")
        reply = self._ask(("emit", text, machine, changes, assembly, self._buffering if buffered else []), seconds)
        output, complaint = reply.value or (b"", "")
        if complaint:
            raise InvalidIR(complaint)
        return Emitted(output, reply.log, reply.status)

    def _ask(self, request: tuple[object, ...], seconds: float) -> Reply:
        reply = self.worker.ask(request, seconds)
        if reply.status is not None:
            self._in_force = []
        return reply

    def _switch_to(self, wanted: list[str]) -> list[str]:
        """The options to set. A new process is the only way to change most, and before LLVM 15 to change any."""
        unwanted = [each for each in self._in_force if each not in wanted]
        changes = [each for each in wanted if each not in self._in_force]
        switchable = _UNDO if self.version[0] >= 15 else {}
        if self._in_force and any(each not in switchable for each in unwanted + changes):
            self.worker.replace()
            unwanted, changes = [], wanted
        self._in_force = wanted
        return [*map(_UNDO.__getitem__, unwanted), *changes]

    @cached_property
    def _buffering(self) -> list[int]:
        """Empty for a library that does not name these functions, whose log then stays unbuffered."""
        symbols = SymbolTable.of(self._library) if Path(self._library).exists() else SymbolTable([])
        addresses = list(map(symbols.address_of, BUFFERING))
        return addresses if all(addresses) else []


class Llc(Build):
    def __init__(self, spec: str, path: str, version: str) -> None:
        super().__init__(spec)
        self.path = path
        self.version = tuple(map(int, version.split(".")))

    def normalize(self, source: bytes) -> str:
        # Stopped before its first pass, llc prints the module as a YAML block.
        arguments = [f"-mtriple={Configuration('x86_64').triple}"] * (not re.search(rb"target triple|^BC", source))
        emitted = self._run(source, [*arguments, "-stop-before=pre-isel-intrinsic-lowering"], SECONDS_TO_READ)
        if emitted.status is not None:
            raise InvalidIR(emitted.log.strip())
        return textwrap.dedent(emitted.output.decode().removeprefix("--- |\n").partition("\n...\n")[0])

    def emit(
        self,
        text: str,
        configuration: Configuration,
        options: Sequence[str],
        seconds: float,
        assembly: bool = False,
        buffered: bool = False,
    ) -> Emitted:
        arguments = [*configuration.llc_arguments(), *options, f"-filetype={'asm' if assembly else 'obj'}"]
        return self._run(text.encode(), arguments, seconds)

    def _run(self, source: bytes, arguments: list[str], seconds: float) -> Emitted:
        done = subprocess.run(
            [self.path, *arguments, *["-opaque-pointers"] * (self.version[0] < 15), "-o", "-"],
            input=source,
            capture_output=True,
            env=os.environ | {"LLVM_DISABLE_SYMBOLIZATION": "1"},
            start_new_session=True,
            preexec_fn=lambda: signal.setitimer(signal.ITIMER_PROF, seconds),
            check=False,
        )
        log = done.stderr.decode(errors="replace").replace(f"{self.path}: ", "")
        if done.returncode == 1 and re.search(
            r"<stdin>:\d+:\d+: error|cannot be verified|is broken|error: <stdin>", log
        ):
            raise InvalidIR(log.removeprefix("error: ").strip())
        return Emitted(done.stdout, log, done.returncode or None)


def open_build(spec: str = "") -> Build:
    """`spec` is `llvmlite==VERSION`, a Python that has llvmlite, an `llc`, or empty for our own llvmlite."""
    release = re.fullmatch(r"llvmlite==(\d[\w.]*)", spec, re.IGNORECASE)
    if not spec or (release and release[1] == metadata.version("llvmlite")):
        return Llvmlite(spec, sys.executable)
    path = str(install_llvmlite(release[1])) if release else shutil.which(Path(spec).expanduser())
    if not path:
        raise InputError(f"--llvm {spec}: not llvmlite==VERSION, and no such program")
    banner = subprocess.run([path, "--version"], capture_output=True, text=True, stdin=subprocess.DEVNULL, check=False)
    if version := re.search(r"LLVM version (\d+(?:\.\d+)*)", banner.stdout):
        return Llc(spec, path, version[1])
    if not banner.stdout.startswith("Python"):
        raise InputError(f"--llvm {spec}: this program is neither a Python nor an llc")
    try:
        return Llvmlite(spec, path)
    except InternalError as error:
        raise InputError(f"--llvm {spec}: cannot load llvmlite: {str(error).splitlines()[-1]}") from None
