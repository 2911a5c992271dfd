"""Shuffle comments, such as `xmm0 {%k1} {z} = xmm0[1,u],zero,mem[3]`: their text, and what they claim."""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

MEMORY = "mem"

_NAME = r"[xyz]?mm\d+|mem"
_ITEM = rf"zero|({_NAME})\[((?:\d+|u)(?:,(?:\d+|u))*)\]"
_COMMENT = re.compile(rf"({_NAME})(?: \{{%(k\d)\}}( \{{z\}})?)? = ((?:{_ITEM})(?:,(?:{_ITEM}))*)")
_SIZES = {"m": 8, "x": 16, "y": 32, "z": 64}


def size_of(register: str) -> int:
    return _SIZES[register[0]]


def number_of(name: str) -> int:
    """0 for memory."""
    return int(name.rpartition("m")[2] or 0)


def storage_of(name: str) -> str:
    """xmm1, ymm1 and zmm1 are one register."""
    return f"z{name[1:]}" if name[0] in "xy" else name


class LaneSource(NamedTuple):
    source: str  # empty for zero
    number: int | None = None  # None where undefined


ZERO_LANE = LaneSource("")


class State(NamedTuple):
    """All that one instruction may read."""

    contents: Mapping[str, bytes]  # by `storage_of`
    mask: str = ""  # the mask register that is all ones; the others are clear


class Comment(NamedTuple):
    destination: str
    lanes: tuple[LaneSource, ...]  # from the lowest up; sources are as they were before the instruction
    mask: str = ""
    zeroing: bool = False

    def __str__(self) -> str:
        items = []
        for source, lanes in groupby(self.lanes, lambda lane: lane.source):
            numbers = ["u" if lane.number is None else str(lane.number) for lane in lanes]
            items += [f"{source}[{','.join(numbers)}]"] if source else ["zero"] * len(numbers)
        return f"{masked(self.destination, self.mask, self.zeroing)} = {','.join(items)}"

    @property
    def width(self) -> int:
        """The bytes in a lane, or 0 if the lanes do not divide the destination evenly."""
        width, rest = divmod(size_of(self.destination), len(self.lanes))
        return 0 if rest else width

    def first_false_lane(self, before: State, result: bytes, masked_bytes: int) -> int | None:
        """An undefined lane claims nothing. How far a mask reaches is the instruction's affair, not the comment's."""
        width, contents = self.width, before.contents
        for at, (source, number) in enumerate(self.lanes):
            if source and number is None:
                continue
            if self.mask and self.mask != before.mask and at * width < masked_bytes:
                source, number = "" if self.zeroing else self.destination, at
            start = (number or 0) * width
            claimed = contents.get(storage_of(source), b"")[start : start + width] if source else bytes(width)
            if claimed != result[at * width : (at + 1) * width]:
                return at
        return None


def masked(destination: str, mask: str, zeroing: bool) -> str:
    return destination + f" {{%{mask}}}" * bool(mask) + " {z}" * zeroing


def parse_comment(text: str) -> Comment | None:
    """None for any other kind of comment, such as the value of a constant."""
    if not (match := _COMMENT.fullmatch(text)):
        return None
    lanes = [
        LaneSource(source, int(number) if number.isdigit() else None)
        for source, numbers in re.findall(_ITEM, match[4])
        for number in numbers.split(",")
    ]
    return Comment(match[1], tuple(lanes), match[2] or "", bool(match[3]))
