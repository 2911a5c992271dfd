"""The kinds of LLVM that `--llvm` can name, behind one interface."""

from __future__ import annotations

import os
import re
import shutil
import sys
from importlib import metadata

from iseldiff.oracles.errors import InputError, MachineError
from iseldiff.oracles.llvm.builds.base import BITCODE, PROBE, SECONDS_TO_READ, Build, Emitted, InvalidIR
from iseldiff.oracles.llvm.builds.llc import Llc
from iseldiff.oracles.llvm.builds.llvmlite import Llvmlite
from iseldiff.oracles.llvm.builds.program import ExternalProgram
from iseldiff.oracles.llvm.builds.releases import install_llvmlite
from iseldiff.oracles.wording import shortened

__all__ = ["BITCODE", "PROBE", "Build", "Emitted", "InvalidIR", "Llc", "Llvmlite", "open_build"]


def open_build(spec: str = "") -> Build:
    """`spec` is `llvmlite==VERSION`, a Python that has llvmlite, an `llc`, or empty for our own llvmlite."""
    release = re.fullmatch(r"llvmlite==(\d[\w.]*)", spec, re.IGNORECASE)
    if not spec or (release and release[1] == metadata.version("llvmlite")):
        return Llvmlite(spec, sys.executable)
    # A `Path` would drop the ./ of ./llc, and the search would find another.
    path = str(install_llvmlite(release[1])) if release else shutil.which(os.path.expanduser(spec))  # noqa: PTH111
    if not path:
        raise InputError(f"--llvm {spec}: not llvmlite==VERSION, and no such program")
    program = ExternalProgram(path)
    answer = program.run(["--version"], b"", SECONDS_TO_READ)
    if version := re.search(rb"LLVM version (\d+(?:\.\d+)*)", answer.output):
        return Llc(spec, program, version[1].decode())
    if not answer.output.startswith(b"Python"):
        raise InputError(
            f"--llvm {spec}: this program is neither a Python nor an llc\n{shortened(answer.log, 300)}".strip()
        )
    try:
        return Llvmlite(spec, path)
    except MachineError as error:
        raise InputError(f"--llvm {spec}: cannot load llvmlite: {error}") from None
