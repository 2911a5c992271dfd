"""The frames of one call on many inputs, end to end. A value is written to all of them, or read from all, at once."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from typing import Literal

from iseldiff.model.abi import Layout, Place
from iseldiff.model.ir.types import round_up
from iseldiff.oracles.execution.address_space import BELOW, DATA, INTEGERS, VECTORS

_BANKS = {"stack": (0, 8), "integer": (INTEGERS, 8), "vector": (VECTORS, 16)}  # offset, and bytes to a register
_FORMATS: dict[int, Literal["B", "H", "I", "Q"]] = {8: "B", 16: "H", 32: "I", 64: "Q"}


class Frames:
    def __init__(self, layout: Layout, junk: Sequence[int]) -> None:
        """One frame for each word of `junk`, which fills it."""
        ends = [_first_bit(place) + place.width for place in layout.arguments + layout.results]
        self.size = max(BELOW + DATA, round_up(max(ends, default=0), 64) // 8)
        filled = {word: word.to_bytes(8, "little") * (self.size // 8) for word in set(junk)}
        self.bytes = memoryview(bytearray().join(map(filled.__getitem__, junk)))

    def write(self, place: Place, numbers: Sequence[int]) -> None:
        for stripe, low, width in self._stripes(place):
            piece, mask = numbers, (1 << width) - 1
            if width < place.width:
                piece = [number >> low & mask for number in numbers]
            if width < 8 * stripe.itemsize:
                piece = [junk & ~mask | number for junk, number in zip(stripe, piece)]
            stripe[:] = array(stripe.format, piece)

    def read(self, place: Place) -> list[int]:
        numbers: list[int] = []
        for stripe, low, width in self._stripes(place):
            piece, mask = stripe.tolist(), (1 << width) - 1
            if width < 8 * stripe.itemsize:
                piece = [number & mask for number in piece]
            numbers = [number | more << low for number, more in zip(numbers, piece)] if low else piece
        return numbers

    def _stripes(self, place: Place) -> Iterator[tuple[memoryview, int, int]]:
        """The same word of every frame, for each word that the place takes, with which of the value's bits it holds."""
        for low in range(0, place.width, 64):
            width = min(place.width - low, 64)
            word = max(8, 1 << (width - 1).bit_length())
            words = self.bytes.cast(_FORMATS[word])
            yield words[(_first_bit(place) + low) // word :: 8 * self.size // word], low, width


def _first_bit(place: Place) -> int:
    start, step = _BANKS[place.bank]
    return 8 * (BELOW + start + step * place.position) + place.low
