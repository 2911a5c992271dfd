"""The floating-point formats: bit patterns to and from numbers. MPFR does all rounding that a double cannot."""

from __future__ import annotations

import math
import struct
from functools import cache
from typing import Any

import gmpy2

from iseldiff.model.ir.types import Type

# A Python float, or MPFR's for the formats that are wider. Python's operators would round the latter to 53 bits.
Number = Any

_PACKED = {11: struct.Struct("<e"), 24: struct.Struct("<f"), 53: struct.Struct("<d")}  # by precision
_ROOMY = gmpy2.context(precision=128)
_FAR = 1 << 17  # a scaling by more bits gives zero or infinity in every format


def exactly(value: Number) -> Number:
    return gmpy2.mpfr(value, 1)  # the precision 1 asks for as many bits as it takes


def scaled(value: Number, exponent: int) -> Number:
    """Times a power of two, without rounding."""
    return (_ROOMY.div_2exp if exponent < 0 else _ROOMY.mul_2exp)(exactly(value), min(abs(exponent), _FAR))


class Format:
    def __init__(self, bits: int, precision: int) -> None:
        self.bits, self.precision, self.fits_a_double = bits, precision, bits <= 64
        self.leading_bit = 1 << precision - 1 if bits == 80 else 0  # x87 alone stores it
        self.stored = precision if self.leading_bit else precision - 1  # the bits below the exponent
        self.bias = (1 << bits - self.stored - 2) - 1
        self.sign, self.quiet_bit = 1 << bits - 1, 1 << precision - 2
        self.smallest_normal = 1 << self.stored | self.leading_bit
        self.infinity = 2 * self.bias + 1 << self.stored | self.leading_bit
        self.context = gmpy2.context(
            precision=precision, emin=3 - self.bias - precision, emax=self.bias + 1, subnormalize=True
        )
        self._packed = _PACKED.get(precision)

    def decode(self, bits: int) -> Number:
        if self._packed:
            return self._packed.unpack(bits.to_bytes(self._packed.size, "little"))[0]
        sign, (biased, fraction) = -1 if bits & self.sign else 1, divmod(bits % self.sign, 1 << self.stored)
        if biased > 2 * self.bias:
            return sign * math.inf if bits % self.sign == self.infinity else math.nan
        if not (significand := fraction | bool(biased) << self.precision - 1):
            return sign * 0.0
        scale = math.ldexp if self.fits_a_double else scaled
        return scale(sign * significand, max(biased, 1) - self.bias - self.precision + 1)

    def encode(self, value: Number) -> int:
        """Round once, to nearest with ties to even. An integer will do as well."""
        if self._packed and (type(value) is float or (type(value) is int and value.bit_length() <= 53)):
            try:
                return int.from_bytes(self._packed.pack(float(value)), "little")
            except OverflowError:
                return self.sign * (value < 0) | self.infinity
        rounded = self.context.plus(exactly(value))
        sign = self.sign if gmpy2.is_signed(rounded) else 0
        if not gmpy2.is_regular(rounded):
            return sign | (self.infinity | self.quiet_bit * bool(gmpy2.is_nan(rounded)) if rounded != 0 else 0)
        significand, low = (int(each) for each in rounded.as_mantissa_exp())
        biased = max(low + significand.bit_length() - 1 + self.bias, 0)
        shift = low - (max(biased, 1) - self.bias - self.precision + 1)
        fraction = abs(significand) << max(shift, 0) >> max(-shift, 0)
        return sign | biased << self.stored | fraction % (1 << self.stored)

    def is_finite(self, bits: int) -> bool:
        return bits % self.sign >> self.stored <= 2 * self.bias

    def is_signalling(self, bits: int) -> bool:
        return 0 < bits % self.sign - self.infinity < self.quiet_bit

    def open_nan(self, quiet: bool) -> int:
        """The pattern that stands for a NaN whose sign and payload LLVM may choose. Unless `quiet`, it may signal."""
        return self.infinity | self.quiet_bit * quiet | 0x9E3779B97F4A7C15 % self.quiet_bit

    def canonical(self, bits: int) -> int:
        """With the leading bit that the exponent calls for."""
        return bits | self.leading_bit if bits % self.sign >> self.stored else bits & ~self.leading_bit

    def step(self, bits: int, steps: int) -> int:
        """So many patterns further from zero, stopping at zero and at the last NaN."""
        hidden = self.precision - 1
        ordinal = bits % self.sign >> self.stored << hidden | bits % (1 << hidden)
        ordinal = min(max(ordinal + steps, 0), (2 * self.bias + 2 << hidden) - 1)
        return self.canonical(bits & self.sign | ordinal >> hidden << self.stored | ordinal % (1 << hidden))


_format = cache(Format)


def format_of(type_: Type) -> Format:
    """That of a float type, or of its lanes."""
    return _format(type_.bits, type_.precision)


def decode(bits: int, type_: Type) -> Number:
    return format_of(type_).decode(bits)


def encode(value: Number, type_: Type) -> int:
    return format_of(type_).encode(value)


def convert(bits: int, source: Type, type_: Type) -> int:
    """To another format. A NaN keeps its sign and the top of its payload."""
    old, new = format_of(source), format_of(type_)
    if (value := old.decode(bits)) == value:
        return new.encode(value)
    payload = bits % (2 * old.quiet_bit) << new.precision >> old.precision
    return new.sign * (bits >= old.sign) | new.infinity | (payload or new.quiet_bit)
