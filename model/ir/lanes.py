"""Run-time values: a flat list of scalars, each with its own poison flag."""

from __future__ import annotations

from typing import NamedTuple

from iseldiff.model.bits import FALSE, TRUE, Bits, concatenate, select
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


def pack(lanes: Lanes, type_: Type) -> tuple[Bits, Bits]:
    """A scalar or vector as one string of bits, and the mask of those that are poison.

    LLVM may choose the sign and payload of a NaN. Calling its bits poison permits every choice.
    """
    if type_.kind == "float":
        lanes = [lane.poisoned(is_nan(lane.bits)) for lane in lanes]
    return concatenate(lane.bits for lane in lanes), concatenate(lane.poison.sext(type_.bits) for lane in lanes)


def unpack(bits: Bits, poison_mask: Bits, type_: Type) -> Lanes:
    pieces = zip(bits.split(type_.bits), poison_mask.split(type_.bits))
    return [Lane(piece, FALSE if mask.is_always(0) else mask.ne(0)) for piece, mask in pieces]
