"""Run linked code in a worker, and trace a trap to the input that causes it."""

from __future__ import annotations

import platform
import re
import signal
import sys
from functools import cached_property
from typing import NamedTuple

from iseldiff.model.abi import Layout
from iseldiff.model.ir.function import Function
from iseldiff.model.targets import TARGETS
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.worker import RUNNER_SCRIPT, Worker, worker_for

SECONDS = 1.0  # for a call that the interpreter has finished in a few thousand steps
EXTENSIONS = ("avx512bw", "avx")  # of x86-64, which add registers or widen them; widest first
BEGUN = "\x01"  # the worker logs this before each call

_EMULATED = {"", "generic", "neon", "fp-armv8", "crc", "lse", "dotprod", "fullfp16", "rcpc", "outline-atomics", "v8a"}
_CHANGES_THE_ABI = re.compile(r"-(sse|sse2|x87|neon|fp-armv8)|\+soft-float")
# A CPU's name does not say what it has. These are the features whose lack would give wrong results and no trap.
_SILENT_WHEN_MISSING = ("lzcnt", "bmi")


class Call(NamedTuple):
    """One function on several inputs."""

    entry: int
    layout: Layout
    arguments: list[list[int]]  # for each of the layout's, a number for each input
    junk: list[int]
    images: list[bytes]  # the buffers, end to end
    extension: str = ""  # whose registers get junk as well

    def only(self, row: int) -> Call:
        arguments = [[numbers[row]] for numbers in self.arguments]
        return self._replace(arguments=arguments, junk=[self.junk[row]], images=[self.images[row]])


class Returned(NamedTuple):
    results: list[list[int]]
    changed: dict[int, bytes]  # the images that the call wrote to, by input


class Stopped(NamedTuple):
    row: int
    reason: str
    trapped: bool  # if not, the machine is at fault rather than the code


class Runner:
    @cached_property
    def _worker(self) -> Worker:
        return worker_for(sys.executable, RUNNER_SCRIPT)

    @cached_property
    def _host_features(self) -> dict[str, bool]:
        import llvmlite.binding  # slow to load, and needed only when features are asked for

        return dict(llvmlite.binding.get_host_cpu_features())

    def obstacle(self, function: Function, configuration: Configuration) -> str:
        """Why this machine cannot run the code, if it cannot."""
        if not TARGETS[configuration.target].convention:
            return f"{configuration.target} is compiled only"
        if configuration.other_triple:
            return "the triple's ABI is not that of Linux"
        cpu, features = cpu_and_features(function, configuration)
        if any(map(_CHANGES_THE_ABI.fullmatch, features)):
            return "a CPU feature changes the ABI"
        wanted = [feature[1:] for feature in features if feature.startswith("+")]
        if configuration.target == "aarch64":
            missing = [name for name in (cpu, *wanted) if name not in _EMULATED]
        elif platform.machine().lower() not in ("x86_64", "amd64"):
            return "x86_64 runs only on an x86-64 host"
        else:
            wanted += _SILENT_WHEN_MISSING if cpu not in ("", "generic", "x86-64", "x86-64-v2") else ()
            missing = [name for name in wanted if not self._host_features.get(name, True)]
        return f"{missing[0]} cannot run here" if missing else ""

    def extension_for(self, function: Function, configuration: Configuration) -> str:
        """The host's widest, unless the code is for the plain CPU."""
        if configuration.target != "x86_64" or not any(cpu_and_features(function, configuration)):
            return ""
        return next((name for name in EXTENSIONS if self._host_features.get(name)), "")

    def run(self, target: str, code: bytes, calls: list[Call]) -> list[Returned | Stopped]:
        results: list[Returned | Stopped] = []
        while rest := calls[len(results) :]:
            reply = self._worker.ask((target, code, rest), SECONDS)
            if reply.status is None:
                return results + list(reply.value)
            culprit = max(reply.log.count(BEGUN) - 1, 0)
            results += self.run(target, code, rest[:culprit])
            one_row = len(rest[culprit].junk) == 1
            results.append(_stopped(reply.status) if one_row else self._row_by_row(target, code, rest[culprit]))
        return results

    def _row_by_row(self, target: str, code: bytes, call: Call) -> Returned | Stopped:
        """Each row now has the time that all of them had, so a call that was only slow still returns."""
        rows = list(map(call.only, range(len(call.junk))))
        reply = self._worker.ask((target, code, rows), SECONDS)
        if reply.status is not None:
            return _stopped(reply.status)._replace(row=max(reply.log.count(BEGUN) - 1, 0))
        for row, result in enumerate(reply.value):
            if isinstance(result, Stopped):
                return result._replace(row=row)
        results = [[number for [number] in lane] for lane in zip(*(each.results for each in reply.value))]
        return Returned(results, {row: each.changed[0] for row, each in enumerate(reply.value) if each.changed})


def cpu_and_features(function: Function, configuration: Configuration) -> tuple[str, list[str]]:
    """Those that the code may rely on: the function's attributes count as well."""
    attributes = dict(re.findall(r'"(target-\w+)"="(.*?)"', " ".join(function.attributes)))
    features = f"{configuration.features},{attributes.get('target-features', '')}".split(",")
    return attributes.get("target-cpu", configuration.cpu), list(filter(None, features))


def _stopped(status: int) -> Stopped:
    if -status == signal.SIGPROF:
        return Stopped(0, "endless loop", trapped=True)
    if -status in (signal.SIGSEGV, signal.SIGBUS, signal.SIGFPE, signal.SIGILL, signal.SIGTRAP):
        return Stopped(0, signal.Signals(-status).name, trapped=True)
    return Stopped(0, "the runner was stopped from outside", trapped=False)
