"""Which releases of LLVM a case affects, of those that are at hand."""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.triage.replay import Replay, replay
from iseldiff.oracles.errors import InputError, MachineError
from iseldiff.oracles.llvm.builds.releases import installed_releases
from iseldiff.oracles.toolchain import Toolchain, toolchain_for

OLDEST = 14
_UNKNOWN_INTRINSIC = re.compile(r"(?m)^declare .*@llvm\..*\)$")  # a known one is printed with its attributes


class Release(NamedTuple):
    toolchain: Toolchain
    result: Replay


def releases_for(case: Case, own: Toolchain, asked: Sequence[str]) -> list[Release]:
    """Oldest first: its own build, and those asked for or else those that are installed. Nothing is fetched unasked."""
    results = [_tried(each, case) for each in dict.fromkeys([own, *map(toolchain_for, asked)])]
    for spec in () if asked else _installed():
        with contextlib.suppress(InputError, MachineError):  # one that does not work is no business of this case
            toolchain = toolchain_for(spec)
            if toolchain.build.version[0] >= OLDEST and all(
                toolchain.build.version != each.build.version for each, _ in results
            ):
                results.append(_tried(toolchain, case))
    return sorted(results, key=lambda each: each.toolchain.build.version)


def _tried(toolchain: Toolchain, case: Case) -> Release:
    """An LLVM takes an intrinsic that it does not know for some function, which it compiles without a fault."""
    [result] = replay(toolchain, [case])
    if result.status in ("fixed", "changed") and _UNKNOWN_INTRINSIC.search(toolchain.build.normalize(case.ir.encode())):
        result = Replay("skipped")
    return Release(toolchain, result)


def _installed() -> Iterator[str]:
    yield from (f"llvmlite=={version}" for version in installed_releases())
    programs = (each.name for folder in os.get_exec_path() if folder for each in Path(folder).glob("llc-*"))
    yield from sorted({name for name in programs if re.fullmatch(r"llc-\d+", name)})
