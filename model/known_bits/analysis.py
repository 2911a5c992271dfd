"""The known bits and sign bits of every integer value of an IR function, lane by lane.

A fact holds whenever the value is not poison. Flags such as `nuw` are not used.
"""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import NamedTuple

from iseldiff.model.ir.flow import reverse_postorder
from iseldiff.model.ir.function import Aggregate, Constant, Function, Instruction, Local, Value
from iseldiff.model.known_bits import sign_bits
from iseldiff.model.known_bits.value import KnownBits

MAX_LANES = 64


class Fact(NamedTuple):
    bits: KnownBits
    signs: int = 1  # at least so many of the top bits are equal

    def either(self, other: Fact) -> Fact:
        return Fact(self.bits.either(other.bits), min(self.signs, other.signs))


def _fact(bits: KnownBits, signs: int = 1) -> Fact:
    return Fact(bits, max(signs, bits.sign_bits))


def _between(width: int, least: int, greatest: int) -> KnownBits:
    """The leading bits that the ends of an unsigned range share."""
    shared = (1 << width) - (1 << (least ^ greatest).bit_length())
    return KnownBits(width, ~least & shared, least & shared)


def _both(first: KnownBits, second: KnownBits) -> KnownBits:
    return KnownBits(first.width, first.zeros | second.zeros, first.ones | second.ones)


def _flip_sign(bits: KnownBits) -> KnownBits:
    return bits ^ KnownBits.constant(bits.width, 1 << bits.width - 1)


def _umin(a: KnownBits, b: KnownBits) -> KnownBits:
    if (less := a.compare("ule", b)) is not None:
        return a if less else b
    return _both(a.either(b), _between(a.width, min(a.ones, b.ones), min(a.maximum, b.maximum)))


def _smin(a: KnownBits, b: KnownBits) -> KnownBits:
    return _flip_sign(_umin(_flip_sign(a), _flip_sign(b)))


def _abs(a: KnownBits, _: KnownBits) -> KnownBits:
    negated = KnownBits.constant(a.width, 0) - a
    return a if a.is_nonnegative else negated if a.is_negative else a.either(negated)


def _reversed(a: KnownBits, step: int) -> KnownBits:
    text = str(a)
    return KnownBits.parse("".join(text[start : start + step] for start in reversed(range(0, a.width, step))))


def _ctlz(a: KnownBits, _: KnownBits) -> KnownBits:
    return _between(a.width, a.leading_zeros, a.width - a.ones.bit_length())


def _funnel(high: KnownBits, low: KnownBits, count: KnownBits, direction: int) -> KnownBits:
    width = high.width
    if not count.is_constant:
        return KnownBits(width)
    joined = KnownBits(2 * width, high.zeros << width | low.zeros, high.ones << width | low.ones)
    start = count.ones % width if direction > 0 else width - count.ones % width
    return joined.lshr(KnownBits.constant(2 * width, start)).trunc(width)


def _urem(a: KnownBits, b: KnownBits) -> KnownBits:
    """A multiple of the divisor has its trailing zeros, so below those the dividend stays."""
    low = (1 << b.trailing_zeros) - 1
    bound = _between(a.width, 0, min(a.maximum, (b.maximum - 1) & b.mask))
    return KnownBits(a.width, bound.zeros | a.zeros & low, a.ones & low)


TRANSFERS: dict[str, Callable[..., KnownBits]] = {
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "udiv": lambda a, b: _between(a.width, a.ones // max(b.maximum, 1), a.maximum // max(b.ones, 1)),
    "urem": _urem,
    "shl": KnownBits.shl,
    "lshr": KnownBits.lshr,
    "ashr": KnownBits.ashr,
    "fshl": lambda high, low, count: _funnel(high, low, count, -1),
    "fshr": lambda high, low, count: _funnel(high, low, count, 1),
    "umin": _umin,
    "umax": lambda a, b: ~_umin(~a, ~b),
    "smin": _smin,
    "smax": lambda a, b: ~_smin(~a, ~b),
    "abs": _abs,
    "ctpop": lambda a: _between(a.width, a.ones.bit_count(), a.maximum.bit_count()),
    "ctlz": _ctlz,
    "cttz": lambda a, switch: _ctlz(_reversed(a, 1), switch),
    "bswap": lambda a: _reversed(a, 8),
    "bitreverse": lambda a: _reversed(a, 1),
}
_SIGNS: dict[str, Callable[..., int]] = {
    **dict.fromkeys(
        ("and", "or", "xor", "umin", "umax", "smin", "smax"), lambda a, b: sign_bits.bitwise(a.signs, b.signs)
    ),
    **dict.fromkeys(("add", "sub"), lambda a, b: sign_bits.add(a.signs, b.signs)),
    "mul": lambda a, b: sign_bits.mul(a.bits.width, a.signs, b.signs),
    "shl": lambda a, count: sign_bits.shl(a.signs, count.bits.maximum),
    "ashr": lambda a, count: sign_bits.ashr(a.bits.width, a.signs, count.bits.ones),
}


def analyze(function: Function) -> dict[str, Fact]:
    """For each integer result, what all its lanes share. A value that comes round a loop counts as unknown."""
    lanes: dict[str, list[Fact]] = {}

    def of(value: Value) -> list[Fact]:
        if isinstance(value, Constant):
            return [_fact(KnownBits.constant(value.type.bits, value.bits))]
        if isinstance(value, Aggregate):
            return [fact for element in value.elements for fact in of(element)]
        return lanes[value.name] if isinstance(value, Local) and value.name in lanes else _unknown(value)

    for block in reverse_postorder(function):
        for instruction in block.instructions:
            if (result := instruction.result) and _is_followed(result):
                operands = [of(each) for each in instruction.operands if _is_followed(each)]
                found = _transfer(instruction, operands) if len(operands) == len(instruction.operands) else None
                lanes[result.name] = _promised(instruction) or found or _unknown(result)
    return {name: _join(facts) for name, facts in lanes.items()}


def _is_followed(value: Value) -> bool:
    return value.type.kind == "int" and value.type.lanes <= MAX_LANES


def _unknown(value: Value) -> list[Fact]:
    return [Fact(KnownBits(value.type.bits))] * (value.type.lanes or 1)


def _join(facts: Iterable[Fact]) -> Fact:
    return reduce(Fact.either, facts)


def _promised(instruction: Instruction) -> list[Fact]:
    """By `!range`. Each of its ranges leaves out its upper end, and may wrap."""
    width, node = instruction.type.bits, dict(instruction.metadata).get("range", "")
    ends, facts = [int(each) for each in re.findall(r"i\d+ (-?\d+)", node)], []
    for low, high in zip(ends[::2], ends[1::2]):
        first, last, sign = low % (1 << width), (high - 1) % (1 << width), 1 << width - 1
        signs = min(sign_bits.of_constant(width, end) for end in (first, last)) if first ^ sign <= last ^ sign else 1
        facts.append(_fact(_between(width, first, last) if first <= last else KnownBits(width), signs))
    return [_join(facts)] * (instruction.type.lanes or 1) if facts else []


def _transfer(instruction: Instruction, operands: Sequence[list[Fact]]) -> list[Fact] | None:
    match instruction.op, operands:
        case "extractelement", [source, [index]]:
            possible = [fact for at, fact in enumerate(source) if at in index.bits]
            return [_join(possible or source)]
        case "insertelement", [source, [new], [index]]:
            return [
                old if at not in index.bits else new if index.bits.is_constant else old.either(new)
                for at, old in enumerate(source)
            ]
        case "shufflevector", [first, second, mask]:
            both = first + second
            return [both[each.bits.ones] if each.bits.is_constant else _join(both) for each in mask]
        case op, _ if op in TRANSFERS or op in ("zext", "sext", "trunc", "icmp", "select", "phi"):
            count = instruction.type.lanes or 1
            return [_lane(instruction, lane) for lane in zip(*(each * (count // len(each)) for each in operands))]
    return None


def _lane(instruction: Instruction, operands: Sequence[Fact]) -> Fact:
    op, width, first = instruction.op, instruction.type.bits, operands[0]
    match op:
        case "zext":
            return _fact(first.bits.zext(width))
        case "sext" | "trunc":
            return _fact(getattr(first.bits, op)(width), sign_bits.resize(first.bits.width, first.signs, width))
        case "icmp":
            holds = first.bits.compare(instruction.predicate, operands[1].bits)
            return Fact(KnownBits(1) if holds is None else KnownBits.constant(1, holds))
        case "select":
            return operands[2 - first.bits.ones] if first.bits.is_constant else _join(operands[1:])
        case "phi":
            return _join(operands)
    return _fact(TRANSFERS[op](*(each.bits for each in operands)), _SIGNS[op](*operands) if op in _SIGNS else 1)
