"""Write arguments into frames, and read results out of them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import repeat

from iseldiff.model.abi import Place
from iseldiff.model.bits import Bits, batch
from iseldiff.model.ir.types import round_up
from iseldiff.oracles.execution.address_space import BELOW, DATA, INTEGERS, VECTORS

_BANKS = {"stack": (0, 8), "integer": (INTEGERS, 8), "vector": (VECTORS, 16)}  # offset, and bytes to a register


def _first_bit(place: Place) -> int:
    start, step = _BANKS[place.bank]
    return 8 * (BELOW + start + step * place.position) + place.low


def _filled(junk: int, size: int) -> bytes:
    return junk.to_bytes(8, "little") * (size // 8)


def write_frames(
    places: Sequence[Place], values: Sequence[Bits], junk: dict[int, int], data_size: int = 0
) -> list[bytes]:
    """One frame for each input in `junk`, which gives the word that fills all that the arguments do not."""
    size = BELOW + DATA + data_size
    starts = list(map(_first_bit, places))
    # Only the stretch that holds arguments is built as a number.
    first = min(starts, default=0) // 64 * 64
    end = round_up(max((start + place.width for place, start in zip(places, starts)), default=0), 64) // 8
    free = ~sum(((1 << place.width) - 1) << start - first for place, start in zip(places, starts))
    blanks = {word: int.from_bytes(_filled(word, end - first // 8), "little") & free for word in set(junk.values())}
    edges = {word: (_filled(word, first // 8), _filled(word, size - end)) for word in blanks}
    frames = [blanks[word] for word in junk.values()]
    for place, start, value in zip(places, starts, values):
        data = place.extend(value).data
        column = repeat(data) if type(data) is int else map(data.__getitem__, junk)
        frames = [frame | number << start - first for frame, number in zip(frames, column)]
    return [
        edges[word][0] + frame.to_bytes(end - first // 8, "little") + edges[word][1]
        for frame, word in zip(frames, junk.values())
    ]


def read_frames(places: Sequence[Place], frames: Sequence[bytes]) -> list[Bits]:
    """The value at each place, as a batch over the frames."""

    def read(place: Place) -> Bits:
        start, mask = _first_bit(place) // 8, (1 << place.width) - 1
        end = start + (place.width + 7) // 8
        return batch(place.width, [int.from_bytes(frame[start:end], "little") & mask for frame in frames])

    return list(map(read, places))
