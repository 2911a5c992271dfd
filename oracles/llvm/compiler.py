"""Compile many functions to a module, and trace a failure to the function that causes it."""

from __future__ import annotations

import difflib
import math
import platform
import re
import signal
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, cached_property

from iseldiff.model.ir.function import Function
from iseldiff.model.ir.printer import join_entities
from iseldiff.model.mir.function import MachineFunction
from iseldiff.model.mir.parser import parse_machine_function
from iseldiff.model.targets import TARGETS
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.llvm.backtrace import without_backtrace
from iseldiff.oracles.llvm.builds import PROBE, Build, Emitted, InvalidIR
from iseldiff.oracles.llvm.coverage.blocks import BlockMap, map_of
from iseldiff.oracles.llvm.coverage.breakpoints import Breakpoints
from iseldiff.oracles.llvm.failures import Crash, Refusal, read_failure
from iseldiff.oracles.llvm.units import compatible_groups, unit_of

SELECTED = "-print-after=finalize-isel"
BASE_SECONDS, SECONDS_PER_LINE = 5.0, 0.01  # thousands of times what a compile takes
GROUP_PATIENCE, IMPATIENCE = 0.1, 0.06
WORTH_A_BUFFER = 8  # functions: in one module, or compiled since LLVM last died
DUMPS_IN_A_BUFFER = 16  # at most

# The old pass manager names a pass as its option does, and the new one by its class.
_DUMP = re.compile(
    r"[#;] \*\*\* IR Dump (After|Before) (?:[^\n]*\(([\w-]+)\)|(\S+) on \S+) \*\*\*:?\n"
    r"(?P<heading># Machine code for function (?P<symbol>\S+): )"
)
_END_OF_DUMP = "# End machine code"
_ERROR = re.compile(r"^(\S+ )?error: ", re.MULTILINE)
_NO_SUCH_TARGET = re.compile(r"No available targets are compatible|unable to get target for")
_FALLBACK = re.compile(r"used fallback path for (\S+)")


@dataclass
class Compiled:
    symbol: str
    output: bytes  # the object or the assembly of the whole module
    log: str  # what LLVM printed for the whole module
    fell_back: bool = False  # whether the selector left some or all of the function to SelectionDAG
    dumps: dict[str, str] = field(default_factory=dict)  # by the option that asked for each
    module: str = ""  # the IR of the whole module
    crash_in_company: tuple[Crash, str] | None = None  # of a module, with its IR, none of whose functions crashes alone
    blocks: Set[int] = frozenset()  # of LLVM: those whose breakpoints it met

    @cached_property
    def mir(self) -> MachineFunction:
        """The machine code as selected."""
        return parse_machine_function(self.dumps[SELECTED])


Result = Compiled | Crash | Refusal | InvalidIR


class Compiler:
    def __init__(self, build: Build) -> None:
        self.build = build
        self.patience = 1.0  # the share of the usual time limit after which a compile counts as hung
        self.work = 0  # functions handed to LLVM so far: a measure of cost that is the same on every machine
        self._complaints: dict[Configuration, str] = {}  # LLVM makes each only once
        self._quickest_probe = 0.0  # seconds
        self._work_at_last_death = 0

    @contextmanager
    def impatiently(self) -> Iterator[None]:
        """For functions whose hang would be no news. A slow build, such as a debug one, still gets more time."""
        usual, self.patience = self.patience, min(self.patience, max(IMPATIENCE, self._quickest_probe))
        try:
            yield
        finally:
            self.patience = usual

    @cached_property
    def block_map(self) -> BlockMap | str:
        """The blocks of LLVM's code that can be watched, or why none can."""
        if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
            return "it needs Linux on x86-64"
        try:
            if not (found := map_of(self.build.binaries())):
                return "no one file has the symbols of LLVM's code generator (is it a script, or stripped?)"
            breakpoints = Breakpoints(found)
            breakpoints.arm(each.start for each in found.functions if each.part == "DAG building")
            self.build.emit(PROBE, Configuration("x86_64"), [SELECTED], BASE_SECONDS, traps=breakpoints.request())
        except OSError as error:
            return f"{error.strerror}: {error.filename}"
        return found if any(breakpoints.reached(PROBE).values()) else "this system does not allow breakpoints"

    def validate(self, configuration: Configuration) -> None:
        if configuration not in self._complaints:
            start = time.monotonic()
            self._complaints[configuration] = self._probe(configuration)
            self._quickest_probe = min(self._quickest_probe or math.inf, time.monotonic() - start)
        if self._complaints[configuration]:
            raise InputError(self._complaints[configuration])

    def _probe(self, configuration: Configuration) -> str:
        """LLVM passes over a wrong CPU or feature with a warning, and over a wrong option without one."""
        emitted = self.build.emit(PROBE, configuration, [SELECTED], BASE_SECONDS, configuration.target not in TARGETS)
        if _NO_SUCH_TARGET.search(emitted.log):
            return f"{self.build} has no target for the triple {configuration.triple}"
        if wrong := re.search(r"'.*' is not a recognized \w+", emitted.log):
            return f"{wrong[0]} for {configuration.target} in {self.build}"
        if (emitted.status or 0) < 0 and configuration.selector != "dag":  # a crash, to be found and not refused
            return self._probe(configuration._replace(selector="dag"))
        if emitted.status is not None or not _DUMP.search(emitted.log):
            return f"{self.build} cannot compile for {configuration}:\n{without_backtrace(emitted.log).strip()}"
        return ""

    def compile(
        self,
        functions: Sequence[Function],
        configuration: Configuration,
        options: Sequence[str] = (),
        assembly: bool = False,
        breakpoints: Breakpoints | None = None,
    ) -> list[Result]:
        """One result for each function. A crash is given only for a function that crashes alone.

        The breakpoints that LLVM meets on its way to a crash or an error are put back.
        """
        results: dict[int, Result] = {}
        units = [unit_of(function, f"iseldiff.{index}") for index, function in enumerate(functions)]
        groups, options = compatible_groups(units), (SELECTED, *options)
        assembly |= configuration.target not in TARGETS  # not every back end can write an object
        deaths: list[tuple[list[int], str, Emitted]] = []
        while groups:
            if not (group := groups.pop()):
                continue
            text = join_entities({name: each for index in group for name, each in units[index].items()})
            # A module of several that runs out of time is only split, so it gets far less.
            patience = self.patience if len(group) == 1 else min(self.patience, GROUP_PATIENCE)
            seconds = patience * (BASE_SECONDS + SECONDS_PER_LINE * text.count("\n"))
            self.work += len(group)
            # A buffer spoils the log if LLVM dies, so it is not for where a crash is likely.
            buffered = not deaths and self.work - self._work_at_last_death >= WORTH_A_BUFFER
            traps = breakpoints.request() if breakpoints else None
            try:
                emitted = self.build.emit(text, configuration, options, seconds, assembly, buffered, traps)
            except InvalidIR as invalid:
                failure: Result = invalid
                log, is_cut_short = "", False
            else:
                log, reached = emitted.log, _by_program(breakpoints.reached(text)) if breakpoints else {}
                if emitted.status is None and not ("error: " in log and _ERROR.search(log)):
                    results.update(zip(group, _split(group, text, emitted, configuration, options, reached)))
                    continue
                is_cut_short = buffered and emitted.status == -signal.SIGPROF  # nothing has flushed the buffer
                blocks = frozenset[int]().union(*reached.values())
                if breakpoints:
                    breakpoints.arm(blocks)
                is_retried = len(group) == 1 and buffered and emitted.status not in (None, -signal.SIGPROF)
                self.work -= is_retried  # or it would depend on what this process did before
                self._work_at_last_death = self.work
                if is_retried:
                    groups.append(group)
                    continue
                if len(group) == 1:
                    failure = _declined(configuration, log) or read_failure(
                        log, emitted.status or 1, configuration.target
                    )
                    failure = failure._replace(blocks=blocks) if isinstance(failure, Crash) else failure
                elif emitted.status not in (None, -signal.SIGPROF):
                    deaths.append((group, text, emitted))
            if len(group) == 1:
                results[group[0]] = failure
            else:
                groups += _suspects_apart(group, log, is_cut_short)
        for group, text, emitted in deaths:
            _note_if_unexplained([results[index] for index in group], text, emitted, configuration)
        return [results[index] for index in range(len(functions))]


def _note_if_unexplained(results: list[Result], text: str, death: Emitted, configuration: Configuration) -> None:
    compiled = [each for each in results if isinstance(each, Compiled)]
    if len(compiled) == len(results):
        failure = read_failure(death.log, death.status or 1, configuration.target)
        if isinstance(failure, Crash):
            compiled[0].crash_in_company = failure, text


def _declined(configuration: Configuration, log: str) -> Refusal | None:
    return Refusal("GlobalISel declined") if configuration.selector == "global" and _FALLBACK.search(log) else None


def _split(
    group: list[int],
    text: str,
    emitted: Emitted,
    configuration: Configuration,
    options: tuple[str, ...],
    reached: Mapping[str, Set[int]],
) -> list[Result]:
    log = emitted.log
    dumps: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for match in _DUMP.finditer(log):
        option = _option_for(match[1], match[2] or match[3], options)
        dumps[match["symbol"]][option] = log[match.start("heading") : log.find(_END_OF_DUMP, match.end())]
    fell_back = set(map(_program_of, _FALLBACK.findall(log)))
    return [
        Refusal("GlobalISel declined", reached.get(symbol, frozenset()))
        if symbol in fell_back and configuration.selector == "global"
        else Compiled(
            symbol,
            emitted.output,
            log,
            symbol in fell_back,
            dumps[symbol],
            text,
            blocks=reached.get(symbol, frozenset()),
        )
        for symbol in (f"iseldiff.{index}" for index in group)
    ]


def _by_program(reached: Mapping[str, Set[int]]) -> dict[str, set[int]]:
    joined = defaultdict[str, set[int]](set)
    for symbol, blocks in reached.items():
        joined[_program_of(symbol)].update(blocks)
    return joined


def _program_of(symbol: str) -> str:
    """The function under test that a callee belongs to."""
    return ".".join(symbol.split(".")[:2])


@cache
def _option_for(when: str, stage: str, options: tuple[str, ...]) -> str:
    """The one that asked for a dump. A pass's class is named much like its option, but by no rule."""
    prefix = f"-print-{when.lower()}="
    asked = [each.removeprefix(prefix) for each in options if each.startswith(prefix)]
    return prefix + next(iter(difflib.get_close_matches(stage.lower(), asked, 1, 0)), stage)


def _suspects_apart(group: list[int], log: str, is_cut_short: bool) -> list[list[int]]:
    """LLVM takes functions in order, so it most likely died on the last one that it dumped, or on the next."""
    dumped = len({_program_of(match["symbol"]) for match in _DUMP.finditer(log)})
    if not is_cut_short and (not log or dumped == len(group)):
        return [group[: len(group) // 2], group[len(group) // 2 :]]
    first, end = max(dumped - 1, 0), dumped + (DUMPS_IN_A_BUFFER if is_cut_short else 1)
    return [group[:first], *([each] for each in group[first:end]), group[end:]]
