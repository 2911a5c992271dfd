"""An `llc`, started anew for each module."""

from __future__ import annotations

import os
import re
import sys
import textwrap
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from iseldiff.model.ir.literals import in_new_spelling
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.llvm.builds.base import BITCODE, SECONDS_TO_OPTIMIZE, SECONDS_TO_READ, Build, Emitted, InvalidIR
from iseldiff.oracles.llvm.builds.llvmlite import Llvmlite
from iseldiff.oracles.llvm.builds.program import ExternalProgram
from iseldiff.oracles.llvm.coverage.traps import Request

_ELF, _MODULE_IN_YAML = b"\x7fELF", b"--- |\n"
_INVALID = re.compile(r"<stdin>:\d+:\d+: error|cannot be verified|is broken|error: <stdin>")
_MACHINE_ATTRIBUTES = re.compile(r' "target-(?:cpu|features)"="[^"]*"')


class Llc(Build):
    def __init__(self, spec: str, program: ExternalProgram, version: str) -> None:
        super().__init__(spec)
        self._program = program
        self.version = tuple(map(int, version.split(".")))

    def binaries(self) -> list[str]:
        return self._program.binaries()

    def spelled(self, text: str) -> str:
        return text if "0x" not in text or self._reads_old_floats else in_new_spelling(text)

    @cached_property
    def _reads_old_floats(self) -> bool:
        try:
            return bool(self._normalize(b"@probe = global float 0x3FF0000000000000"))
        except InvalidIR:
            return False

    def normalize(self, source: bytes) -> str:
        return self._normalize(source if source.startswith(BITCODE) else self.spelled(source.decode()).encode())

    def _normalize(self, source: bytes) -> str:
        # Stopped before its first pass, llc prints the module as a YAML block.
        arguments = [f"-mtriple={Configuration('x86_64').triple}"] * (not re.search(rb"target triple|^BC", source))
        arguments.append("-stop-before=pre-isel-intrinsic-lowering")
        emitted = self._run(source, arguments, SECONDS_TO_READ, _MODULE_IN_YAML)
        if emitted.status is not None:
            raise InvalidIR(emitted.log.strip())
        return textwrap.dedent(emitted.output.removeprefix(_MODULE_IN_YAML).decode().partition("\n...\n")[0])

    def optimize(self, text: str, configuration: Configuration) -> str | None:
        if isinstance(self._optimizer, Llvmlite):
            try:  # its LLVM may be older or newer than this one
                optimized = self._optimizer.optimize(text, configuration)
                return optimized if optimized and self.normalize(optimized.encode()) else None
            except InvalidIR:
                return None
        triple, cpu, features, *_ = configuration.machine
        arguments = [f"-mtriple={triple}", *[f"-mcpu={cpu}"] * bool(cpu), *[f"-mattr={features}"] * bool(features)]
        arguments += ["-passes=default<O2>", *["-opaque-pointers"] * (self.version[0] < 15), "-S", "-o", "-"]
        emitted = self._optimizer.run(arguments, self.spelled(text).encode(), SECONDS_TO_OPTIMIZE)
        if emitted.status == 1 and _INVALID.search(emitted.log):
            raise InvalidIR(emitted.log.removeprefix("error: ").strip())
        if emitted.status is not None:
            return None
        optimized = emitted.output.decode()
        # opt writes its machine into each function, where it would override that of a later compile.
        return optimized if _MACHINE_ATTRIBUTES.search(text) else _without_a_machine(optimized)

    @cached_property
    def _optimizer(self) -> ExternalProgram | Llvmlite:
        """The `opt` of the same build, or else our own llvmlite."""
        llc = Path(self._program.path).resolve()
        opt = llc.with_name(llc.name.replace("llc", "opt"))
        return ExternalProgram(str(opt)) if opt != llc and os.access(opt, os.X_OK) else Llvmlite("", sys.executable)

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
        arguments = [*configuration.llc_arguments(), *options, f"-filetype={'asm' if assembly else 'obj'}"]
        is_elf = not (assembly or configuration.other_triple or any(each.startswith("-stop-") for each in options))
        return self._run(self.spelled(text).encode(), arguments, seconds, _ELF * is_elf, traps)

    def _run(
        self, source: bytes, arguments: list[str], seconds: float, opening: bytes, traps: Request | None = None
    ) -> Emitted:
        arguments = [*arguments, *["-opaque-pointers"] * (self.version[0] < 15), "-o", "-"]
        emitted = self._program.run(arguments, source, seconds, opening, traps)
        if emitted.status == 1 and _INVALID.search(emitted.log):
            raise InvalidIR(emitted.log.removeprefix("error: ").strip())
        return emitted


def _without_a_machine(text: str) -> str:
    """A group of attributes may not be empty, so one that held nothing else goes, with the references to it."""
    text = _MACHINE_ATTRIBUTES.sub("", text)
    for group in re.findall(r"^attributes (#\d+) = \{ \}", text, re.MULTILINE):
        text = re.sub(rf"^attributes {group} = .*\n| {group}\b", "", text, flags=re.MULTILINE)
    return text
