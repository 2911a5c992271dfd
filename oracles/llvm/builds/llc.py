"""An `llc`, started anew for each module."""

from __future__ import annotations

import os
import re
import signal
import subprocess
import textwrap
from collections.abc import Sequence

from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.llvm.builds.base import SECONDS_TO_READ, Build, Emitted, InvalidIR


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
