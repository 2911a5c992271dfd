"""Tables of telling values for each scalar type, and of contents for memory. They are the same in every run."""

from __future__ import annotations

import math
from functools import cache, partial
from random import Random

from iseldiff.model.address_space import BUFFER_SIZE, BUFFERS
from iseldiff.model.ir.floats import encode
from iseldiff.model.ir.types import Type, integer

TABLE_SIZE = 2048
JUNK = (0xDEADBEEFCAFEF00D, 0xFFFFFFFFFFFFFFFF, 0xA5C3961E78B4D2E1, 0x5A3C69E1874B2D1E)

_FLOATS = [0.0, 0.5, 1.0, 1.5, 2.0, 2.5, 0.1, 1e-40, 5e-324, 3e38, 1e308, math.inf, math.nan]
_FLOATS += [2.0**bits + step for bits in (7, 8, 15, 16, 24, 31, 32, 53, 63, 64) for step in (-1, 0)]


@cache
def boundaries(scalar: Type) -> list[int]:
    if scalar.kind == "float":
        return [encode(sign * value, scalar.bits) for value in _FLOATS for sign in (1, -1)]
    top = 1 << (scalar.bits - 1)
    powers = [1 << bits for bits in (7, 8, 15, 16, 31, 32, 63, 64) if bits < scalar.bits]
    near_powers = [value for power in powers for value in (power - 1, power, -power)]
    ends = [0, 0, 1, 1, -1, -1, 2, -2, top, top, top - 1, top + 1]
    return [value % (2 * top) for value in ends * (1 + len(powers) // 3) + near_powers]


@cache
def small(scalar: Type) -> list[int]:
    random = Random(scalar.bits)
    values = [random.randrange(random.choice((3, 5, 9, 20, 70))) for _ in range(TABLE_SIZE)]
    return [encode(value, scalar.bits) if scalar.kind == "float" else value % (1 << scalar.bits) for value in values]


@cache
def mixed(scalar: Type) -> list[int]:
    """Boundaries, small values and chance, in no order."""
    random, width, edges = Random(scalar.bits), scalar.bits, boundaries(scalar)

    def modest() -> int:
        value = random.getrandbits(random.randint(1, width)) * random.choice((1, -1))
        return encode(value / random.choice((1, 4, 7)), width) if scalar.kind == "float" else value % (1 << width)

    def sparse() -> int:
        return ((1 << random.randrange(width)) - random.getrandbits(1) ^ -random.getrandbits(1)) % (1 << width)

    makers = (partial(random.choice, edges), partial(random.getrandbits, width), modest, sparse)
    values = [make() for make in random.choices(makers, (4, 4, 2, 1), k=TABLE_SIZE)]
    values[::8] = small(scalar)[::8]
    return values


@cache
def pages() -> list[list[bytes]]:
    """Contents for all the buffers, which read as chance, or as telling values of some width."""
    size = len(BUFFERS) * BUFFER_SIZE

    def filled(width: int, values: list[int]) -> bytes:
        table = b"".join(value.to_bytes(width // 8, "little") for value in values)
        return (table * (size // len(table) + 1))[:size]

    chance = Random(0).randbytes(size)
    images = [
        *(filled(width, mixed(integer(width))) for width in (8, 16, 32, 64)),
        *(filled(width, small(integer(width))) for width in (8, 64)),
        chance,
        chance.translate(bytes(range(0x80, 0x100)) * 2),
    ]
    return [[image[at : at + BUFFER_SIZE] for at in range(0, size, BUFFER_SIZE)] for image in images]
