"""Write arguments into frames, and read results out of them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from iseldiff.model.abi import Place
from iseldiff.model.bits import Bits, compute
from iseldiff.oracles.execution.address_space import BELOW, DATA, INTEGERS, VECTORS

_BANKS = {"stack": (0, 8), "integer": (INTEGERS, 8), "vector": (VECTORS, 16)}  # offset, and bytes to a register


def _first_bit(place: Place) -> int:
    start, step = _BANKS[place.bank]
    return 8 * (BELOW + start + step * place.position) + place.low


@cache
def _filled(junk: int, size: int) -> int:
    return int.from_bytes(junk.to_bytes(8, "little") * (size // 8), "little")


def write_frames(
    places: Sequence[Place], values: Sequence[Bits], junk: dict[int, int], data_size: int = 0
) -> list[bytes]:
    """One frame for each input in `junk`, which gives the word that fills all that the arguments do not."""
    size = BELOW + DATA + data_size
    starts = list(map(_first_bit, places))
    free = ~sum(((1 << place.width) - 1) << start for place, start in zip(places, starts))
    blanks = {word: _filled(word, size) & free for word in set(junk.values())}
    frames = [blanks[word] for word in junk.values()]
    for place, start, value in zip(places, starts, values):
        extended = place.extend(value)
        frames = [frame | extended.at(row) << start for frame, row in zip(frames, junk)]
    return [frame.to_bytes(size, "little") for frame in frames]


def read_frames(places: Sequence[Place], frames: Sequence[bytes]) -> list[Bits]:
    """The value at each place, as a batch over the frames."""
    rows = Bits(32, list(range(len(frames))))

    def read(place: Place) -> Bits:
        start, mask = _first_bit(place) // 8, (1 << place.width) - 1
        end = start + (place.width + 7) // 8
        return compute(lambda row: int.from_bytes(frames[row][start:end], "little") & mask, place.width, rows)

    return list(map(read, places))
