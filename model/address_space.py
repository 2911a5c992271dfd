"""Where a program's objects lie. Each has a wide *zone* to itself, so an address tells which object it is based on.

Inputs and heap objects have true addresses, which are fixed, so that a witness can name them. Where the linker and the
stack put globals, functions and allocas is unknown. Those get *made-up* addresses, which a tag in the top bits gives
away wherever one is copied to.
"""

from __future__ import annotations

import zlib
from collections.abc import Iterator

# Far apart and irregular, so that no wild offset leads from one into another.
_FIRST, _STRIDE = 0x2C5C_8E91_3000, 0x13_0795_7000
_STARTS = range(_FIRST, _FIRST + 144 * _STRIDE, _STRIDE)

BUFFERS, BUFFER_SIZE = tuple(_STARTS[:16]), 4096  # each between two guard pages
ARENAS, ARENA_SIZE = tuple(_STARTS[16:]), 2 << 20  # for inputs from the first on, and for the heap from the last back
MAX_OBJECT_SIZE = ARENA_SIZE

# Where the function pointers among the inputs lead.
OUTSIDE_FUNCTIONS = range(0x2A10_FFFF_8000, 0x2A10_FFFF_8100, 32)

TAG = 0x5D3B  # no x86-64 or AArch64 process can have such an address
MAX_ALIGN = 1 << 16
TAG_BYTES, ZONE_BITS, _GLOBAL = TAG.to_bytes(2, "little"), 24, 1 << 23
_ROOM_BELOW = 4 << 20
_ALIGN_BITS = 5


def zone_of(address: int) -> int:
    """For a true address, that is its place in `BUFFERS` and `ARENAS`."""
    return address >> ZONE_BITS if address >> 48 == TAG else (address - _FIRST + _STRIDE // 2) // _STRIDE


def is_made_up(number: int) -> bool:
    return number >> 48 == TAG


def _made_up(zone: int, align: int) -> int:
    """No better aligned than the object is said to be, so that promises of more are broken."""
    return TAG << 48 | zone << ZONE_BITS | _ROOM_BELOW + align


def global_address(name: str, align: int) -> int:
    """It follows from the name, so that it stays the same while the program is reduced."""
    return _made_up(_GLOBAL | zlib.crc32(name.encode()) % _GLOBAL, align)


def stack_address(number: int, align: int) -> int:
    """That of the program's alloca with this number. The zone also records the alignment."""
    return _made_up((number << _ALIGN_BITS | align.bit_length() - 1) % _GLOBAL, align)


def stack_alignment(address: int) -> int:
    """0 unless the address is that of an alloca."""
    zone = zone_of(address)
    return 1 << zone % (1 << _ALIGN_BITS) if is_made_up(address) and not zone & _GLOBAL else 0


def made_up_words(data: bytes | bytearray) -> Iterator[tuple[int, int]]:
    """The offset and the value of all that looks like a made-up address."""
    at = 5
    while (at := data.find(TAG_BYTES, at + 1)) >= 0:
        yield at - 6, int.from_bytes(data[at - 6 : at + 2], "little")
