"""Run-time values: a flat list of scalars, each with its own poison flag."""

from __future__ import annotations

from typing import NamedTuple

from iseldiff.model.bits import FALSE, TRUE, Bits, concatenate, select
from iseldiff.model.ir.float_classes import is_nan, is_noncanonical, is_open_nan
from iseldiff.model.ir.floats import format_of
from iseldiff.model.ir.types import Type, scalars


class Lane(NamedTuple):
    bits: Bits
    poison: Bits = FALSE

    def poisoned(self, when: Bits) -> Lane:
        return self if when is FALSE else Lane(self.bits, self.poison | when)


class _WithFreeSign(Lane):
    """On some inputs it is a zero of either sign. There it counts as poison too, for all code that does not ask."""

    free = FALSE

    def poisoned(self, when: Bits) -> Lane:
        return with_free_sign(Lane(self.bits, true_poison(self) | when), self.free)


Lanes = list[Lane]


def free_sign(lane: Lane) -> Bits:
    return lane.free if type(lane) is _WithFreeSign else FALSE


def true_poison(lane: Lane) -> Bits:
    return lane.poison & ~lane.free if type(lane) is _WithFreeSign else lane.poison


def with_free_sign(lane: Lane, when: Bits) -> Lane:
    if when.is_always(0):
        return lane
    freed = _WithFreeSign(lane.bits, lane.poison | when)
    freed.free = (free_sign(lane) | when) & ~true_poison(lane)
    return freed


def poison(type_: Type) -> Lanes:
    return [Lane(Bits(scalar.bits, 0), TRUE) for scalar in scalars(type_)]


def pick(condition: Bits, then: Lane, otherwise: Lane) -> Lane:
    if type(condition.data) is int:
        return then if condition.data else otherwise
    if type(then) is _WithFreeSign or type(otherwise) is _WithFreeSign:
        plain = pick(condition, *(Lane(each.bits, true_poison(each)) for each in (then, otherwise)))
        return with_free_sign(plain, select(condition, free_sign(then), free_sign(otherwise)))
    return Lane(select(condition, then.bits, otherwise.bits), select(condition, then.poison, otherwise.poison))


def merge(condition: Bits, then: Lanes, otherwise: Lanes) -> Lanes:
    return then if condition is TRUE else [pick(condition, a, b) for a, b in zip(then, otherwise)]


def unsettled_bits(lane: Lane, type_: Type) -> Bits:
    """The mask of those that may be anything: all if it is poison, a free sign, and the payload of an open NaN."""
    if type_.kind != "float":
        return lane.poison.sext(type_.bits)
    own = format_of(type_)
    mask = (true_poison(lane) | is_noncanonical(lane.bits, type_)).sext(own.bits)
    mask |= free_sign(lane).sext(own.bits) & own.sign
    if (is_open := is_open_nan(lane.bits, type_)).is_always(0):
        return mask
    return mask | is_open.sext(own.bits) & (~lane.bits & own.quiet_bit | (own.sign | own.quiet_bit - 1))


def permits(lane: Lane, found: Bits, type_: Type) -> Bits:
    """Whether compiled code may give this for a scalar."""
    if type_.kind != "float":
        return lane.poison | lane.bits.eq(found)
    stays_nan = true_poison(lane) | ~is_open_nan(lane.bits, type_) | is_nan(found, type_)
    return ((lane.bits ^ found) & ~unsettled_bits(lane, type_)).eq(0) & stays_nan


def pack(lanes: Lanes, type_: Type) -> tuple[Bits, Bits]:
    """A scalar or vector as one string of bits, and the mask of those that are poison."""
    return concatenate([lane.bits for lane in lanes]), concatenate([unsettled_bits(lane, type_) for lane in lanes])


def unpack(bits: Bits, poison_mask: Bits, type_: Type) -> Lanes:
    pieces = zip(bits.split(type_.bits), poison_mask.split(type_.bits))
    return [Lane(piece, FALSE if mask.is_always(0) else mask.ne(0)) for piece, mask in pieces]
