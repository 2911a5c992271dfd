"""IEEE 754 bit patterns of `float` and `double`, to and from Python's numbers."""

from __future__ import annotations

import math
import struct
from functools import cache

_FORMATS = {32: struct.Struct("<f"), 64: struct.Struct("<d")}
_PRECISION = {32: 24, 64: 53}


def decode(bits: int, width: int) -> float:
    value: float = _FORMATS[width].unpack(bits.to_bytes(width // 8, "little"))[0]
    return value


def encode(value: float, width: int) -> int:
    """Round to nearest, ties to even."""
    try:
        return int.from_bytes(_FORMATS[width].pack(value), "little")
    except OverflowError:
        return encode(math.copysign(math.inf, value), width)


def encode_integer(value: int, width: int) -> int:
    """Round once: going through a double would round twice."""
    step = 1 << max(0, abs(value).bit_length() - _PRECISION[width])
    quotient, remainder = divmod(abs(value), step)
    rounded = (quotient + (2 * remainder + quotient % 2 > step)) * step
    magnitude = float(rounded) if rounded.bit_length() <= 1024 else math.inf
    return encode(-magnitude if value < 0 else magnitude, width)


def convert(bits: int, source: int, width: int) -> int:
    """Change the width as IR text does, which spells every float as a double: a NaN keeps its payload."""
    if not math.isnan(value := decode(bits, source)):
        return encode(value, width)
    payload = bits % (1 << (_PRECISION[source] - 1)) << _PRECISION[width] >> _PRECISION[source]
    return bits >> (source - 1) << (width - 1) | encode(math.inf, width) | payload


@cache
def open_nan(width: int, quiet: bool) -> int:
    """The pattern that stands for a NaN whose sign and payload LLVM may choose. Unless `quiet`, it may signal."""
    return encode(math.inf, width) | quiet_bit(width) * quiet | 0x9E3779B97F4A7C15 % quiet_bit(width)


def is_signalling(bits: int, width: int) -> bool:
    return 0 < bits % (1 << width - 1) - encode(math.inf, width) < quiet_bit(width)


def quiet_bit(width: int) -> int:
    """The highest bit of the fraction, which is clear in a signalling NaN."""
    return 1 << _PRECISION[width] - 2
