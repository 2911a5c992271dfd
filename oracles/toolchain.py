"""One LLVM, with the machines that run its code."""

from __future__ import annotations

import contextlib
import threading

from iseldiff.oracles.errors import InputError
from iseldiff.oracles.execution.runner import Runner
from iseldiff.oracles.llvm.builds import Build, InvalidIR, open_build
from iseldiff.oracles.llvm.compiler import Compiler


class Toolchain:
    """One LLVM and the machines that run its code. Each process has its own."""

    def __init__(self, build: Build, baseline: Toolchain | None = None) -> None:
        self.build, self.baseline = build, baseline
        self.compiler = Compiler(build)
        self.runner = Runner()

    def reader_of(self, text: str) -> Build:
        """An older baseline reads the IR if it can, since a newer build rewrites it in terms that only it knows."""
        if self.baseline and self.baseline.build.version < self.build.version:
            with contextlib.suppress(InvalidIR):
                self.baseline.build.normalize(text.encode())
                return self.baseline.build
        return self.build


_local = threading.local()

Builds = str | tuple[str, str]  # what --llvm names, or that and what --baseline names


def toolchain_for(llvm: Builds) -> Toolchain:
    toolchains: dict[Builds, Toolchain] = vars(_local).setdefault("toolchains", {})
    if llvm not in toolchains:
        toolchains[llvm] = (
            Toolchain(open_build(llvm)) if isinstance(llvm, str) else Toolchain(open_build(llvm[0]), _baseline(llvm[1]))
        )
    return toolchains[llvm]


def _baseline(spec: str) -> Toolchain:
    try:
        return toolchain_for(spec)
    except InputError as error:
        raise InputError(str(error).replace("--llvm", "--baseline", 1)) from None
