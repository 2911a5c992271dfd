"""Two selections of one function, side by side."""

from __future__ import annotations

from collections.abc import Hashable
from itertools import zip_longest
from typing import NamedTuple

from iseldiff.model.mir.function import MachineFunction, MachineInstruction
from iseldiff.model.mir.numbering import (
    DATAFLOW,
    KILLS,
    PLAIN_COPY,
    Regions,
    opcode_of,
)


class AlignedRow(NamedTuple):
    """One line of a side-by-side listing, as positions among each side's instructions."""

    predicted: int | None
    actual: int | None
    same: bool


def align(predicted: MachineFunction, actual: MachineFunction) -> list[AlignedRow]:
    """Pair the instructions of the two sides, in the actual order. A pair is `same` if it differs in no detail."""
    sides, rows, starts = (Regions(predicted), Regions(actual)), [], (0, 0)
    sides[0].pair_with(sides[1])
    for region in range(max(len(side.blocks) for side in sides)):
        for *own, same in _align_region(sides, region):
            left, right = (None if at is None else start + at for at, start in zip(own, starts))
            rows.append(AlignedRow(left, right, bool(same)))
        starts = starts[0] + len(sides[0].instructions(region)), starts[1] + len(sides[1].instructions(region))
    return rows


def _align_region(sides: tuple[Regions, Regions], region: int) -> list[AlignedRow]:
    numbers: dict[Hashable, int] = {}
    ours, theirs = (side.instructions(region) for side in sides)
    partner: dict[int, int] = {}
    exact = [side.number(region, numbers, KILLS).instructions for side in sides]
    labels: list[list[list[int]] | list[list[str]]] = [
        exact,
        [side.number(region, numbers, DATAFLOW).instructions for side in sides],
        [list(map(_role, ours)), list(map(_role, theirs))],
    ]
    for left, right in labels:
        for position, label in enumerate(right):
            free = (index for index, own in enumerate(left) if own == label and index not in partner.values())
            if position not in partner and label != PLAIN_COPY and (index := next(free, None)) is not None:
                partner[position] = index
    unpaired = [index for index in range(len(ours)) if index not in partner.values()]
    rows, waiting = [], []
    for position in range(len(theirs)):
        if position not in partner:
            waiting.append(position)
            continue
        index = partner[position]
        before = [unpaired.pop(0) for other in list(unpaired) if other < index]
        rows += [AlignedRow(one, other, False) for one, other in zip_longest(before, waiting)]
        rows.append(AlignedRow(index, position, exact[0][index] == exact[1][position]))
        waiting = []
    return rows + [AlignedRow(one, other, False) for one, other in zip_longest(unpaired, waiting)]


def _role(instruction: MachineInstruction) -> str:
    """The copy into a result register is no partner for any other copy."""
    return " ".join([opcode_of(instruction), *(each.name for each in instruction.defs if not each.virtual)])
