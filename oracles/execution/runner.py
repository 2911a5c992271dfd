"""Run linked code in a worker, and trace a trap to the input that causes it."""

from __future__ import annotations

import re
import shutil
import signal
import sys
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from iseldiff.model.ir.abi import Layout, Place
from iseldiff.model.ir.external import ExternalCall
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.scalable import vscales_of
from iseldiff.model.targets import TARGETS
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.execution.address_space import CODE
from iseldiff.oracles.execution.machines import MACHINES
from iseldiff.oracles.execution.machines.base import NOT_KNOWN_HERE, SelfTest
from iseldiff.oracles.execution.machines.x86_64 import NO_CPU_HAS_IT
from iseldiff.oracles.execution.routines import has_foreign_long_double
from iseldiff.oracles.worker import RUNNER_SCRIPT, Reply, Worker, worker_for

SECONDS = 1.0  # for a call that the interpreter has finished in a few thousand steps
BEGUN = "\x01"  # the worker logs this before each call

_MACHINE_ATTRIBUTE = re.compile(r'"(target-\w+)"="(.*?)"')


class Executable(NamedTuple):
    target: str
    base: int
    code: bytes
    stubs: Mapping[int, str]  # the symbol that each stands for, by address


class Call(NamedTuple):
    """One function on several inputs."""

    entry: int
    layout: Layout
    arguments: list[list[int]]  # for each of the layout's, a number for each input
    junk: list[int]
    memory: Sequence[Mapping[int, bytes]] = ()  # for each input, or for none: its objects by address
    calls: Sequence[Sequence[ExternalCall]] = ()  # likewise: those that it must make
    vector_bits: int = 128  # so wide are the registers that get junk
    distances: Mapping[int, int] = {}  # by zone: from a made-up address to the true one
    declared: Mapping[str, str] = {}  # the names of the functions outside the module, by symbol
    thread_pointer: int = 0
    vscale: int = 0  # 0 if the code has no use for scalable vectors
    on_spare: bool = False  # whether it is for the machine's second emulator, as all of one request then are
    may_write: bool = True  # if not, neighbouring inputs with the same memory need it set up only once

    def only(self, row: int) -> Call:
        own = slice(row, row + 1)
        arguments = [numbers[own] for numbers in self.arguments]
        return self._replace(arguments=arguments, junk=self.junk[own], memory=self.memory[own], calls=self.calls[own])


class Returned(NamedTuple):
    results: list[list[int]]
    changed: dict[int, dict[int, bytes]]  # the objects that the call wrote to, by input and address


class Stopped(NamedTuple):
    """The code trapped, broke the calling convention, or made another call than it should."""

    row: int
    reason: str
    trapped: bool  # if not, the machine is at fault rather than the code
    instead_of: str = ""  # what it should have done, unless that is to return its result


class Runner:
    def __init__(self) -> None:
        self._sound_spares: dict[str, bool] = {}  # by target

    @cached_property
    def _worker(self) -> Worker:
        return worker_for(sys.executable, RUNNER_SCRIPT)

    def obstacle(self, function: Function, configuration: Configuration) -> str:
        """Why this machine cannot run the code, if it cannot."""
        if configuration.target not in MACHINES:
            return f"{configuration.target} is compiled only"
        if configuration.other_triple:
            return "the triple's ABI is not that of Linux"
        if (convention := TARGETS[configuration.target].convention) and has_foreign_long_double(function, convention):
            return "another target's long double"
        obstacle = MACHINES[configuration.target].obstacle
        return next(
            filter(None, (obstacle(*cpu_and_features(each, configuration)) for each in function.definitions)), ""
        )

    def may_lack_instructions(self, function: Function, configuration: Configuration) -> bool:
        may_lack = MACHINES[configuration.target].may_lack_instructions
        return any(may_lack(*cpu_and_features(each, configuration)) for each in function.definitions)

    def vector_bits_for(self, function: Function, configuration: Configuration) -> int:
        """The machine's widest, unless the code is for the plain CPU."""
        is_plain = not any(any(cpu_and_features(each, configuration)) for each in function.definitions)
        return 128 if is_plain else MACHINES[configuration.target].vector_bits()

    def vscales_for(self, function: Function, configuration: Configuration) -> tuple[int, ...]:
        """The lengths of scalable vectors at which the code must work, or just 0 if its CPU has none."""
        has_them = MACHINES[configuration.target].has_scalable_vectors
        return vscales_of(function) if has_them and self.may_lack_instructions(function, configuration) else (0,)

    def has_spare(self, target: str) -> bool:
        """Whether its second emulator is installed and sound."""
        if target not in self._sound_spares:
            spare = MACHINES[target].spare
            self._sound_spares[target] = bool(
                spare and shutil.which(spare.program) and all(self._passes(target, each) for each in spare.probes)
            )
        return self._sound_spares[target]

    def _passes(self, target: str, probe: SelfTest) -> bool:
        layout = Layout((), (Place("integer", 0, 0, 64),))
        call = Call(CODE, layout, [], [0], vscale=probe.vscale, on_spare=True)
        return self.run(Executable(target, CODE, probe.code, {}), [call]) == [Returned([[probe.result]], {})]

    def run(self, executable: Executable, calls: list[Call]) -> list[Returned | Stopped]:
        results: list[Returned | Stopped] = []
        while rest := calls[len(results) :]:
            reply = self._worker.ask((executable, rest), SECONDS)
            if reply.status is None:
                return results + list(reply.value)
            culprit = max(reply.log.count(BEGUN) - 1, 0)
            results += self.run(executable, rest[:culprit])
            one_row = len(rest[culprit].junk) == 1
            results.append(_stopped(reply) if one_row else self._row_by_row(executable, rest[culprit]))
        return results

    def _row_by_row(self, executable: Executable, call: Call) -> Returned | Stopped:
        """Each row now has the time that all of them had, so a call that was only slow still returns."""
        rows = list(map(call.only, range(len(call.junk))))
        reply = self._worker.ask((executable, rows), SECONDS)
        if reply.status is not None:
            return _stopped(reply)._replace(row=max(reply.log.count(BEGUN) - 1, 0))
        for row, result in enumerate(reply.value):
            if isinstance(result, Stopped):
                return result._replace(row=row)
        results = [[number for [number] in lane] for lane in zip(*(each.results for each in reply.value))]
        return Returned(results, {row: each.changed[0] for row, each in enumerate(reply.value) if each.changed})


def cpu_and_features(function: Function, configuration: Configuration) -> tuple[str, list[str]]:
    """Those that the code may rely on: the function's attributes count as well."""
    attributes = dict(_MACHINE_ATTRIBUTE.findall(" ".join(function.attributes)))
    features = f"{configuration.features},{attributes.get('target-features', '')}".split(",")
    return attributes.get("target-cpu", configuration.cpu), list(filter(None, features))


def _stopped(death: Reply) -> Stopped:
    number = -(death.status or 0)
    if number == signal.SIGPROF:
        return Stopped(0, "endless loop", trapped=True)
    if number == signal.SIGILL and NO_CPU_HAS_IT not in death.log:
        return Stopped(0, NOT_KNOWN_HERE, trapped=True)
    if number in (signal.SIGSEGV, signal.SIGBUS, signal.SIGFPE, signal.SIGILL, signal.SIGTRAP):
        return Stopped(0, signal.Signals(number).name, trapped=True)
    return Stopped(0, "the runner itself died", trapped=False)
