"""The frames of one call on many inputs, end to end. A value is written to all of them, or read from all, at once."""

from __future__ import annotations

import struct
from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal

from iseldiff.model.ir.abi import Layout, Place
from iseldiff.model.ir.types import round_up
from iseldiff.oracles.execution import address_space as at

# The offset in a frame, and the bytes to a register.
_BANKS = {"stack": (at.BELOW, 8), "integer": (at.INTEGERS, 8), "vector": (at.VECTORS, 16), "indirect": (at.INDIRECT, 8)}
_BANKS["x87"] = at.X87, 16
_FORMATS: dict[int, Literal["B", "H", "I", "Q"]] = {8: "B", 16: "H", 32: "I", 64: "Q"}


class Frames:
    def __init__(self, layout: Layout, junk: Sequence[int]) -> None:
        """One frame for each word of `junk`, which fills it."""
        ends = [first_bit(place) + place.width for place in layout.arguments + layout.results]
        self.callers_frame = at.BELOW + layout.stack_size
        self.size = round_up(max([8 * (self.callers_frame + at.CALLERS_FRAME), *ends]), 8 * at.FRAME_GRANULE) // 8
        blanks = {word: blank_frame(word, self.size) for word in set(junk)}
        self.bytes = memoryview(bytearray().join(map(blanks.__getitem__, junk)))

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

    def slices(self, offset: int, size: int) -> tuple[bytes, ...]:
        """The same bytes of every frame."""
        return _slicer(offset, size, self.size, len(self.bytes) // self.size).unpack(self.bytes)

    def _stripes(self, place: Place) -> Iterator[tuple[memoryview, int, int]]:
        """The same word of every frame, for each word that the place takes, with which of the value's bits it holds."""
        for low in range(0, place.width, 64):
            width = min(place.width - low, 64)
            word = max(8, 1 << (width - 1).bit_length())
            words = self.bytes.cast(_FORMATS[word])
            yield words[(first_bit(place) + low) // word :: 8 * self.size // word], low, width


@lru_cache(256)
def _slicer(offset: int, size: int, frame_size: int, frames: int) -> struct.Struct:
    return struct.Struct(f"{offset}x{size}s{frame_size - offset - size}x" * frames)


def first_bit(place: Place) -> int:
    """In a frame."""
    start, step = _BANKS[place.bank]
    return 8 * (start + step * place.position) + place.low


def callee_saved_junk(junk: int, index: int) -> int:
    """Each of these registers gets its own, so that two cannot be swapped unseen."""
    return junk ^ 0x0101_0101_0101_0101 * (index + 1)


@lru_cache(256)
def blank_frame(junk: int, size: int) -> bytes:
    words = array("Q", [junk]) * (size // 8)
    words[at.STACK_POINTER // 8] = at.FRAME
    for index, word in enumerate(range(at.CALLEE_SAVED // 8, at.VECTORS // 8)):
        words[word] = callee_saved_junk(junk, index)
    return words.tobytes()
