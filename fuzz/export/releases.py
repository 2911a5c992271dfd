"""Which releases of LLVM a case affects, of those that are at hand."""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from iseldiff.fuzz.campaign.units import bench_for
from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.cases.replay import Replay, replay
from iseldiff.oracles.checks.base import Bench
from iseldiff.oracles.errors import InputError, MachineError
from iseldiff.oracles.llvm.builds.releases import installed_releases

OLDEST = 14
_UNKNOWN_INTRINSIC = re.compile(r"(?m)^declare .*@llvm\..*\)$")  # a known one is printed with its attributes


class Release(NamedTuple):
    bench: Bench
    result: Replay


def releases_for(case: Case, own: Bench, asked: Sequence[str]) -> list[Release]:
    """Oldest first: its own build, and those asked for or else those that are installed. Nothing is fetched unasked."""
    results = [_tried(each, case) for each in dict.fromkeys([own, *map(bench_for, asked)])]
    for spec in () if asked else _installed():
        with contextlib.suppress(InputError, MachineError):  # one that does not work is no business of this case
            bench = bench_for(spec)
            if bench.build.version[0] >= OLDEST and all(
                bench.build.version != each.build.version for each, _ in results
            ):
                results.append(_tried(bench, case))
    return sorted(results, key=lambda each: each.bench.build.version)


def _tried(bench: Bench, case: Case) -> Release:
    """An LLVM takes an intrinsic that it does not know for some function, which it compiles without a fault."""
    [result] = replay(bench, [case])
    if result.status in ("fixed", "changed") and _UNKNOWN_INTRINSIC.search(bench.build.normalize(case.ir.encode())):
        result = Replay("skipped")
    return Release(bench, result)


def _installed() -> Iterator[str]:
    yield from (f"llvmlite=={version}" for version in installed_releases())
    programs = (each.name for folder in os.get_exec_path() if folder for each in Path(folder).glob("llc-*"))
    yield from sorted({name for name in programs if re.fullmatch(r"llc-\d+", name)})
