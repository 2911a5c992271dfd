"""The geometry of the page's plots. The template draws them."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from iseldiff.fuzz.records.record import Record, Sample

WIDTH, HEIGHT = 240, 110  # of the area inside the axes
MAX_RUNS = 8  # as many as there are colours

_COVERAGE = {
    "block": "Blocks of LLVM reached",
    "opcode": "Opcodes reached",
    "pair": "Def-use pairs reached",
    "matcher": "Matcher entries reached",
}


class Plot(NamedTuple):
    title: str
    lines: list[str]  # for each run, the points of a polyline
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]


def plotted(records: Sequence[Record]) -> list[Record]:
    """The latest runs. A `check` has a line only if there is nothing else."""
    timed = [record for record in records if record.timeline]
    return ([record for record in timed if record.command == "run"] or timed)[-MAX_RUNS:]


def over_time(records: Sequence[Record]) -> list[Plot]:
    if not records:
        return []
    kinds = dict.fromkeys(kind for record in records for kind in record.coverage)
    return [
        _plot("Findings", records, lambda sample: sample.findings),
        *(_coverage(kind, records) for kind in kinds),
    ]


def _coverage(kind: str, records: Sequence[Record]) -> Plot:
    return _plot(_COVERAGE.get(kind, kind), records, lambda sample: sample.coverage.get(kind, 0))


def _plot(title: str, records: Sequence[Record], value: Callable[[Sample], int]) -> Plot:
    samples = [sample for record in records for sample in record.timeline]
    longest = max(sample.seconds for sample in samples)
    unit, seconds = ("h", 3600) if longest > 7200 else ("min", 60) if longest > 120 else ("s", 1)
    across, up = _ticks(longest / seconds), _ticks(max(map(value, samples)))

    def x(amount: float) -> float:
        return round(WIDTH * amount / across[-1], 1)

    def y(amount: float) -> float:
        return round(HEIGHT * (1 - amount / up[-1]), 1)

    return Plot(
        title,
        [" ".join(f"{x(each.seconds / seconds)},{y(value(each))}" for each in record.timeline) for record in records],
        [(x(tick), f"{tick} {unit}" if tick else "0") for tick in across],
        [(y(tick), f"{tick:,}") for tick in up],
    )


def _ticks(most: float) -> list[int]:
    """Up to five round, whole numbers from 0, of which the last is no less than `most`."""
    most = max(most, 1)
    power = 10 ** max(math.floor(math.log10(most / 4)), 0)
    step = next(factor * power for factor in (1, 2, 5, 10) if 4 * factor * power >= most)
    return [step * index for index in range(math.ceil(most / step) + 1)]
