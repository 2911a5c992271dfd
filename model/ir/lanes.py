"""Run-time values: a flat list of scalars, each with its own poison flag."""

from __future__ import annotations

from typing import NamedTuple

from iseldiff.model.bits import FALSE, TRUE, Bits, concatenate, select
from iseldiff.model.ir.floats import open_nan, quiet_bit
from iseldiff.model.ir.types import Type, scalars


class Lane(NamedTuple):
    bits: Bits
    poison: Bits = FALSE

    def poisoned(self, when: Bits) -> Lane:
        return Lane(self.bits, self.poison | when)


Lanes = list[Lane]


def poison(type_: Type) -> Lanes:
    return [Lane(Bits(scalar.bits, 0), TRUE) for scalar in scalars(type_)]


def pick(condition: Bits, then: Lane, otherwise: Lane) -> Lane:
    return Lane(select(condition, then.bits, otherwise.bits), select(condition, then.poison, otherwise.poison))


def merge(condition: Bits, then: Lanes, otherwise: Lanes) -> Lanes:
    return [pick(condition, *pair) for pair in zip(then, otherwise)]


def is_nan(bits: Bits) -> Bits:
    infinity = 0x7F800000 if bits.width == 32 else 0x7FF << 52
    magnitude = bits.trunc(bits.width - 1)
    return magnitude.like(infinity).ult(magnitude)


def is_open_nan(bits: Bits) -> Bits:
    """Whether arithmetic gave this NaN, so that any other would do. One that is only copied must keep its bits."""
    either = ~(1 << bits.width - 1 | quiet_bit(bits.width))
    return (bits & either).eq(open_nan(bits.width, quiet=False))


def unsettled_bits(lane: Lane, type_: Type) -> Bits:
    """The mask of those that may be anything: all if it is poison, and the sign and the payload of an open NaN."""
    mask = lane.poison.sext(type_.bits)
    if type_.kind != "float" or (is_open := is_open_nan(lane.bits)).is_always(0):
        return mask
    quiet = quiet_bit(type_.bits)
    return mask | is_open.sext(type_.bits) & (~lane.bits & quiet | (1 << type_.bits - 1 | quiet - 1))


def pack(lanes: Lanes, type_: Type) -> tuple[Bits, Bits]:
    """A scalar or vector as one string of bits, and the mask of those that are poison."""
    return concatenate(lane.bits for lane in lanes), concatenate(unsettled_bits(lane, type_) for lane in lanes)


def unpack(bits: Bits, poison_mask: Bits, type_: Type) -> Lanes:
    pieces = zip(bits.split(type_.bits), poison_mask.split(type_.bits))
    return [Lane(piece, FALSE if mask.is_always(0) else mask.ne(0)) for piece, mask in pieces]
