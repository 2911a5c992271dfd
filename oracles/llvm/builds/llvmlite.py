"""An llvmlite, in a worker that lives until LLVM dies."""

from __future__ import annotations

from collections.abc import Container, Sequence
from functools import cached_property
from pathlib import Path

from iseldiff.oracles.configuration import SELECTORS, Configuration
from iseldiff.oracles.elf import SymbolTable
from iseldiff.oracles.llvm.builds.base import SECONDS_TO_OPTIMIZE, SECONDS_TO_READ, Build, Emitted, InvalidIR
from iseldiff.oracles.llvm.coverage.traps import Request
from iseldiff.oracles.worker import LLVMLITE_SCRIPT, Reply, worker_for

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
SMALL_MODULE = 4  # functions
TURNS_FOR_A_SECOND_PROCESS = 4


class _Process:
    """A worker, and the options that its process has taken on."""

    def __init__(self, python: str) -> None:
        self.worker = worker_for(python, LLVMLITE_SCRIPT)
        self.in_force: list[str] = []  # empty while the process is new
        self.isolation = ""  # of the target that it has compiled for

    def ask(self, request: tuple[object, ...], seconds: float) -> Reply:
        reply = self.worker.ask(request, seconds)
        if reply.status is not None:
            self.in_force = []
        return reply

    def renew(self) -> None:
        self.worker.replace()
        self.in_force = []

    def can_take(self, wanted: list[str], isolation: str, switchable: Container[str]) -> bool:
        differing = set(wanted) ^ set(self.in_force)
        return not self.in_force or (isolation == self.isolation and all(each in switchable for each in differing))

    def take(self, wanted: list[str], isolation: str) -> list[str]:
        """Gives the options to set."""
        undone = [_UNDO[each] for each in self.in_force if each not in wanted]
        changes = [each for each in wanted if each not in self.in_force]
        self.in_force, self.isolation = wanted, isolation
        return undone + changes


class Llvmlite(Build):
    def __init__(self, spec: str, python: str) -> None:
        super().__init__(spec)
        self._python, self._processes = python, [_Process(python)]  # the one used last comes first
        self._renewals: list[list[str]] = []  # the options that processes were renewed for, since the last large module
        self.version, self._library = self._ask(("describe",), SECONDS_TO_READ).value

    def pause(self) -> None:
        for process in self._processes:
            process.worker.close()
            process.in_force = []

    def binaries(self) -> list[str]:
        return [str(library.resolve())] if (library := Path(self._library)).exists() else []

    def normalize(self, source: bytes) -> str:
        reply = self._ask(("normalize", source), SECONDS_TO_READ)
        text, complaint = reply.value or ("", reply.log.partition("\n")[0] or "LLVM died while reading it")
        if complaint:
            raise InvalidIR(complaint.removeprefix("LLVM IR parsing error").strip())
        return str(text)

    def optimize(self, text: str, configuration: Configuration) -> str | None:
        triple, cpu, features, _, reloc = configuration.machine
        reply = self._ask(("optimize", text, (triple, cpu, features, 2, reloc, "small")), SECONDS_TO_OPTIMIZE)
        if _isolation(configuration):
            self._processes[0].renew()
        optimized, complaint = reply.value or ("", "")
        if complaint:
            raise InvalidIR(complaint)
        return optimized or None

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
        wanted = [*SELECTORS[configuration.selector], *options]
        isolation = _isolation(configuration)
        process = self._process_for(wanted, isolation, is_small=text.count("define ") < SMALL_MODULE)
        changes = process.take(wanted, isolation)
        machine = (configuration.selector, *configuration.machine, configuration.code_model or "small")
        addresses = self._buffering if buffered else []
        reply = self._ask(("emit", text, machine, wanted, changes, assembly, addresses, traps), seconds)
        output, complaint = reply.value or (b"", "")
        if complaint:
            raise InvalidIR(complaint)
        return Emitted(output, reply.log, reply.status)

    def _ask(self, request: tuple[object, ...], seconds: float) -> Reply:
        return self._processes[0].ask(request, seconds)

    def _process_for(self, wanted: list[str], isolation: str, is_small: bool) -> _Process:
        """A new process is the only way to change most options, and before LLVM 15 to change any.

        That costs more than a small module does. So if such modules keep going back and forth between two sets of
        options, as under `iseldiff.check` in a loop, each set gets a worker.
        """
        switchable = _UNDO if self.version[0] >= 15 else {}
        if not is_small:
            self._renewals.clear()
        willing = (each for each in self._processes if each.can_take(wanted, isolation, switchable))
        if not (process := next(willing, None)):
            self._renewals = [*self._renewals[-2 * TURNS_FOR_A_SECOND_PROCESS :], wanted]
            if len(self._processes) == 1 and self._renewals.count(wanted) > TURNS_FOR_A_SECOND_PROCESS:
                self._processes.append(_Process(self._python))
            else:
                self._processes[-1].renew()
            process = self._processes[-1]
        self._processes.sort(key=lambda each: each is not process)
        return process

    @cached_property
    def _buffering(self) -> list[int]:
        """Empty for a library that does not name these functions, whose log then stays unbuffered."""
        symbols = SymbolTable.of(self._library) if Path(self._library).exists() else SymbolTable([])
        addresses = list(map(symbols.address_of, BUFFERING))
        return addresses if all(addresses) else []


def _isolation(configuration: Configuration) -> str:
    """Targets may share a process only if they have the same.

    PowerPC and the Exynos CPUs set limits on jump tables that then hold for the whole process.
    """
    target, cpu = configuration.target, configuration.cpu
    return "" if target == "x86_64" or (target == "aarch64" and "exynos" not in cpu) else f"{target} {cpu}"
