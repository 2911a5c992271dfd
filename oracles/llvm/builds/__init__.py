"""The kinds of LLVM that `--llvm` can name, behind one interface."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
from importlib import metadata

from iseldiff.oracles.errors import InputError, InternalError
from iseldiff.oracles.llvm.builds.base import PROBE, Build, Emitted, InvalidIR
from iseldiff.oracles.llvm.builds.llc import Llc
from iseldiff.oracles.llvm.builds.llvmlite import Llvmlite
from iseldiff.oracles.llvm.builds.releases import install_llvmlite

__all__ = ["PROBE", "Build", "Emitted", "InvalidIR", "Llc", "Llvmlite", "open_build"]


def open_build(spec: str = "") -> Build:
    """`spec` is `llvmlite==VERSION`, a Python that has llvmlite, an `llc`, or empty for our own llvmlite."""
    release = re.fullmatch(r"llvmlite==(\d[\w.]*)", spec, re.IGNORECASE)
    if not spec or (release and release[1] == metadata.version("llvmlite")):
        return Llvmlite(spec, sys.executable)
    # A `Path` would drop the ./ of ./llc, and the search would find another.
    path = str(install_llvmlite(release[1])) if release else shutil.which(os.path.expanduser(spec))  # noqa: PTH111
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
