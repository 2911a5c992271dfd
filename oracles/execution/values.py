"""Tables of telling values for each scalar type, and of contents for memory. They are the same in every run."""

from __future__ import annotations

import math
from functools import cache, partial
from random import Random

from iseldiff.model.address_space import BUFFER_SIZE, BUFFERS
from iseldiff.model.ir.floats import encode, format_of
from iseldiff.model.ir.promises import Promises
from iseldiff.model.ir.types import Type, allocation_size, integer

TABLE_SIZE = 2048
JUNK = (0xDEADBEEFCAFEF00D, 0xFFFFFFFFFFFFFFFF, 0xA5C3961E78B4D2E1, 0x5A3C69E1874B2D1E)

_ALL_BUFFERS = len(BUFFERS) * BUFFER_SIZE
_FLOATS = [0.0, 0.5, 1.0, 1.5, 2.0, 2.5, 0.1, math.inf, math.nan]
_FLOATS += [2**bits + step for bits in (7, 8, 15, 16, 24, 31, 32, 53, 63, 64) for step in (-1, 0)]


def _float_boundaries(scalar: Type) -> list[int]:
    own = format_of(scalar)
    subnormals = 1, own.quiet_bit + 5, own.step(own.smallest_normal, -1)
    signalling = own.infinity + 1, own.infinity + own.quiet_bit // 2
    ends = own.smallest_normal, own.step(own.infinity, -1), own.step(own.encode(0.5), -1), own.encode(1) + 1
    magnitudes = dict.fromkeys((*map(own.encode, _FLOATS), *subnormals, *ends, *signalling))
    return [each | sign for each in (0, *magnitudes) for sign in (0, own.sign)]


@cache
def boundaries(scalar: Type) -> list[int]:
    if scalar.kind == "float":
        return _float_boundaries(scalar)
    top = 1 << (scalar.bits - 1)
    powers = [1 << bits for bits in (7, 8, 15, 16, 31, 32, 63, 64) if bits < scalar.bits]
    near_powers = [value for power in powers for value in (power - 1, power, -power)]
    ends = [0, 0, 1, 1, -1, -1, 2, -2, top, top, top - 1, top + 1]
    return [value % (2 * top) for value in ends * (1 + len(powers) // 3) + near_powers]


@cache
def small(scalar: Type) -> list[int]:
    random = Random(scalar.bits)
    values = [random.randrange(random.choice((3, 5, 9, 20, 70))) for _ in range(TABLE_SIZE)]
    return [encode(value, scalar) if scalar.kind == "float" else value % (1 << scalar.bits) for value in values]


@cache
def mixed(scalar: Type) -> list[int]:
    """Boundaries, small values and chance, in no order."""
    random, width, edges = Random(scalar.bits), scalar.bits, boundaries(scalar)

    def modest() -> int:
        value = random.getrandbits(random.randint(1, width)) * random.choice((1, -1))
        return encode(value / random.choice((1, 4, 7)), scalar) if scalar.kind == "float" else value % (1 << width)

    def sparse() -> int:
        return ((1 << random.randrange(width)) - random.getrandbits(1) ^ -random.getrandbits(1)) % (1 << width)

    makers = (partial(random.choice, edges), partial(random.getrandbits, width), modest, sparse)
    values = [make() for make in random.choices(makers, (4, 4, 2, 1), k=TABLE_SIZE)]
    values[::8] = small(scalar)[::8]
    return list(map(format_of(scalar).canonical, values)) if scalar.kind == "float" else values


def filled(width: int, numbers: list[int]) -> list[bytes]:
    """Contents for all the buffers, which read as an array of these."""
    step = allocation_size(integer(width))
    return _split(b"".join(each.to_bytes(step, "little") for each in numbers))


def _split(table: bytes) -> list[bytes]:
    image = table * (_ALL_BUFFERS // len(table) + 1)
    return [image[at : at + BUFFER_SIZE] for at in range(0, _ALL_BUFFERS, BUFFER_SIZE)]


@cache
def pages() -> list[list[bytes]]:
    """Contents for all the buffers, which read as chance, or as telling integers of some width."""
    chance = Random(0).randbytes(_ALL_BUFFERS)
    return [
        *(filled(width, mixed(integer(width))) for width in (8, 16, 32, 64)),
        *(filled(width, small(integer(width))) for width in (8, 64)),
        _split(chance),
        _split(chance.translate(bytes(range(0x80, 0x100)) * 2)),
    ]


def within(promises: Promises, number: int, width: int) -> int:
    """The number, brought into the first of the ranges that are promised."""
    for low, high in promises.ranges[:1]:
        return (low + (number - low) % (1 << width) % ((high - low) % (1 << width) or 1)) % (1 << width)
    return number % (1 << width)
