"""An `llc`, started anew for each module."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Sequence
from functools import cached_property

from iseldiff.model.ir.literals import in_new_spelling
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.llvm.builds.base import BITCODE, SECONDS_TO_READ, Build, Emitted, InvalidIR
from iseldiff.oracles.llvm.builds.program import Program
from iseldiff.oracles.llvm.coverage.traps import Request

_ELF, _MODULE_IN_YAML = b"\x7fELF", b"--- |\n"
_INVALID = re.compile(r"<stdin>:\d+:\d+: error|cannot be verified|is broken|error: <stdin>")


class Llc(Build):
    def __init__(self, spec: str, program: Program, version: str) -> None:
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
