"""The ways in which each comparison, carry and saturation can go, and operands that take them.

A tie counts as a way of its own, since a bound that is off by one shows nowhere else.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from random import Random
from typing import NamedTuple

from iseldiff.model.bits import FALSE, Bits, Unsupported
from iseldiff.model.ir.float_classes import is_nan, is_signalling, is_zero
from iseldiff.model.ir.floats import format_of
from iseldiff.model.ir.frame import Frame
from iseldiff.model.ir.function import Constant, Function, Instruction, Local
from iseldiff.model.ir.lanes import Lanes
from iseldiff.model.ir.types import Type

Test = Callable[..., Bits]  # of one lane of each operand

_MAX_CASES = 8  # of a switch
_EXACT = {"add": operator.add, "sub": operator.sub, "mul": operator.mul, "shl": operator.lshift}
_CARRYING = {
    f"{sign}{op}.{kind}": (op, sign == "s") for sign in "su" for op in _EXACT for kind in ("sat", "with.overflow")
}
_ORDERING = ("smin", "smax", "umin", "umax", "scmp", "ucmp")
_ON_FLOATS = ("fcmp", *(f"{end}{kind}" for end in ("min", "max") for kind in ("num", "imum", "imumnum")))
_OPERATIONS = frozenset((*_CARRYING, *_ORDERING, *_ON_FLOATS, "icmp", "abs", "ctlz", "cttz", "switch"))


class Goal(NamedTuple):
    """One way for one instruction."""

    label: str  # of its block
    instruction: Instruction
    way: str
    test: Test
    arity: int

    def holds(self, frame: Frame) -> Iterator[Bits]:
        """For each lane, the inputs on which it does, with operands that are not poison."""
        reached = frame.reached.get(self.label, FALSE) & ~frame.undefined
        if not reached.is_always(0):
            for lanes in zip(*self._operands(frame)):
                usable = reached & ~(lanes[0].poison | lanes[-1].poison)
                yield usable if usable.is_always(0) else usable & self.test(*(lane.bits for lane in lanes))

    def _operands(self, frame: Frame) -> list[Lanes]:
        """There are none if every input has stopped before it."""
        try:
            return frame.operands(self.instruction.operands[: self.arity])
        except (KeyError, Unsupported):
            return []

    def is_met(self, frame: Frame) -> bool:
        return not all(each.is_always(0) for each in self.holds(frame))

    def varies(self, frame: Frame) -> bool:
        """Whether some operand has differed from input to input. If none has, hardly any will."""
        own = self._operands(frame) if self.label in frame.reached else ()
        return any(lane.bits.is_batch and not lane.poison.is_always(1) for lanes in own for lane in lanes)

    def operands_for(self, now: Sequence[int], random: Random) -> list[tuple[int, int]]:
        """New numbers for some operands, by position: as near the edge as can be, and for one alone if that will do."""
        operands = self.instruction.operands[: self.arity]
        type_, free = operands[0].type.scalar, [at for at, each in enumerate(operands) if isinstance(each, Local)]
        if len(free) == 2 and operands[0] == operands[1]:
            ends = _ends(type_)
            return [] if type_.kind == "ptr" else self._first(now, free, [ends, ends])[:1]
        random.shuffle(free)
        for changed in ([at] for at in free):
            numbers = _near_the_edge(self.instruction, changed[0], now[changed[0] - 1], random)
            if found := self._first(now, changed, [numbers]):
                return found
        if len(free) < 2 or type_.kind == "ptr":
            return []
        return self._first(now, free, [list(each) for each in zip(*product(_ends(type_), repeat=2))])

    def _first(self, now: Sequence[int], changed: list[int], columns: list[list[int]]) -> list[tuple[int, int]]:
        width, given = self.instruction.operands[0].type.bits, dict(zip(changed, columns))
        holds = self.test(*(Bits(width, given.get(at, own)) for at, own in enumerate(now)))
        return [(at, column[holds.numbers.index(1)]) for at, column in given.items()] if 1 in holds.numbers else []


def goals_of(function: Function) -> list[Goal]:
    goals: list[Goal] = []
    for label, instructions in function.blocks:
        for each in instructions:
            if each.op in _OPERATIONS and any(isinstance(operand, Local) for operand in each.operands):
                type_ = each.operands[0].type.scalar
                if type_.kind == "ptr" and any("noalias" in own.attributes for own in function.parameters):
                    continue
                ways = _cases(each) if each.op == "switch" else _ways(each.op, each.predicate, type_)
                if "equal" in ways and type_.kind == "int" and type_.bits >= 8 and _has_two_variables(each):
                    ways = {**ways, "equal, and not plain": _equal_and_not_plain}
                arity = 1 if each.op in ("switch", "abs", "ctlz", "cttz") else 2
                goals += (Goal(label, each, way, test, arity) for way, test in ways.items())
    return goals


def _has_two_variables(instruction: Instruction) -> bool:
    return len({each.name for each in instruction.operands if isinstance(each, Local)}) == 2


def _equal_and_not_plain(a: Bits, b: Bits) -> Bits:
    """Chance makes small numbers equal, and those at the ends of the range, but they hide what befalls high bits."""
    is_small = (a + 64).ult(1 << max(a.width // 2, 7))
    has_several_ones, has_several_zeros = (a & a - 1).ne(0), (a | a + 1).ne(-1)
    return a.eq(b) & ~is_small & has_several_ones & has_several_zeros


def _cases(switch: Instruction) -> Mapping[str, Test]:
    numbers = [each.bits for each in switch.operands[1 : _MAX_CASES + 1] if isinstance(each, Constant)]
    return {f"case {number}": _equal_to(number) for number in numbers}


def _equal_to(number: int) -> Test:
    return lambda a: a.eq(number)


@lru_cache(1024)
def _ways(op: str, predicate: str, type_: Type) -> Mapping[str, Test]:
    if op in _ON_FLOATS:
        return _ways_of_floats(type_)
    if op in _CARRYING:
        return _ways_of_a_carry(*_CARRYING[op], type_.bits)
    if op in ("abs", "ctlz", "cttz"):
        return {"edge": _equal_to((op == "abs") << type_.bits - 1)}
    if predicate in ("eq", "ne") or type_.kind == "ptr":
        return {"equal": Bits.eq, "unequal": Bits.ne}
    less = Bits.slt if (predicate or op)[0] == "s" else Bits.ult
    ways: dict[str, Test] = {"less": less, "greater": lambda a, b: less(b, a)}
    return ways if op[1:] in ("min", "max") else ways | {"equal": Bits.eq}


def _ways_of_floats(type_: Type) -> Mapping[str, Test]:
    def ordered(a: Bits, b: Bits) -> Bits:
        return ~is_nan(a, type_) & ~is_nan(b, type_)

    def less(a: Bits, b: Bits) -> Bits:
        return (a.slt(b) ^ a.sign & b.sign) & a.ne(b) & ~is_zero(a | b) & ordered(a, b)

    return {
        "less": less,
        "greater": lambda a, b: less(b, a),
        "equal": lambda a, b: a.eq(b) & ~is_nan(a, type_),
        "two zeros": lambda a, b: is_zero(a | b) & a.ne(b),
        "unordered": lambda a, b: ~ordered(a, b),
        "signalling": lambda a, b: is_signalling(a, type_) | is_signalling(b, type_),
    }


def _ways_of_a_carry(op: str, signed: bool, width: int) -> Mapping[str, Test]:
    extend, room = Bits.sext if signed else Bits.zext, 2 * width + 2 if op in ("mul", "shl") else width + 2
    least, greatest = (-(1 << width - 1), (1 << width - 1) - 1) if signed else (0, (1 << width) - 1)

    def exact(a: Bits, b: Bits) -> Bits:
        result: Bits = _EXACT[op](extend(a, room), extend(b, room))
        return result

    ways: dict[str, Test] = {"fits": lambda a, b: (exact(a, b) - least).ult(1 << width)}
    if signed or op != "sub":
        ways["above"] = lambda a, b: ~exact(a, b).slt(greatest + 1)
    if signed or op == "sub":
        ways["below"] = lambda a, b: exact(a, b).slt(least)
    return ways


def _ends(type_: Type) -> list[int]:
    top = 1 << type_.bits - 1
    if type_.kind != "float":
        return [0, 1, top - 1, top, 2 * top - 1]
    own = format_of(type_)
    return [0, top, own.infinity, top | own.infinity, own.infinity | own.quiet_bit, own.infinity + 1]


def _near_the_edge(instruction: Instruction, side: int, other: int, random: Random) -> list[int]:
    """Numbers to try for one operand, the best first."""
    type_ = instruction.operands[0].type.scalar
    width, edges = type_.bits, [other]
    if type_.kind == "float":
        return [other, *(format_of(type_).step(other, step) for step in (1, -1)), *_ends(type_)]
    if instruction.op == "switch":
        return [each.bits for each in instruction.operands[1:] if isinstance(each, Constant)]
    if instruction.op in _CARRYING:
        (op, signed), top = _CARRYING[instruction.op], 1 << width - 1
        limits, other = ((top - 1, -top), (other ^ top) - top) if signed else ((2 * top - 1, 0), other)
        edges = [_inverse(op, side, limit, other) for limit in limits]
        edges = edges[:: random.choice((1, -1))]
    near = [(edge + step) % (1 << width) for edge in edges for step in (0, 1, -1)]
    return near if type_.kind == "ptr" else near + _ends(type_)


def _inverse(op: str, side: int, result: int, other: int) -> int:
    if op in ("add", "sub"):
        return result - other if op == "add" else other - result if side else result + other
    if op == "mul":
        return result // (other or 1)
    return result.bit_length() - other.bit_length() if side else result >> other % 256
