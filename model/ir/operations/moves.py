"""Operations that move lanes about without computing on them."""

from __future__ import annotations

from collections.abc import Callable, Sized

from iseldiff.model.bits import Bits, select
from iseldiff.model.ir.function import Instruction
from iseldiff.model.ir.lanes import Lane, Lanes, pack, pick, unpack
from iseldiff.model.ir.operations.base import Environment, Operation, Shape, Syntax
from iseldiff.model.ir.types import Type, parts, scalars


def _select(_: Environment, __: Instruction, operands: list[Lanes]) -> Lanes:
    conditions, then, otherwise = operands
    conditions = conditions * (len(then) // len(conditions))
    return [pick(c.bits, a, b).poisoned(c.poison) for c, a, b in zip(conditions, then, otherwise)]


def _freeze(machine: Environment, _: Instruction, operands: list[Lanes]) -> Lanes:
    return [
        lane if lane.poison.is_always(0) else Lane(select(lane.poison, machine.choose(lane.bits.width), lane.bits))
        for lane in operands[0]
    ]


def _bitcast(_: Environment, instruction: Instruction, operands: list[Lanes]) -> Lanes:
    return unpack(*pack(operands[0], instruction.operands[0].type), instruction.type)


def _position(index: Lane, lanes: Lanes) -> tuple[Bits, Bits]:
    """A lane index, wide enough to compare, and whether it is a bad one."""
    position = index.bits.zext(max(index.bits.width, 32))
    return position, index.poison | ~position.ult(len(lanes))


def _extract_element(_: Environment, __: Instruction, operands: list[Lanes]) -> Lanes:
    lanes, [index] = operands
    position, bad = _position(index, lanes)
    found = lanes[0]
    for at, lane in enumerate(lanes):
        found = pick(position.eq(at), lane, found)
    return [found.poisoned(bad)]


def _insert_element(_: Environment, __: Instruction, operands: list[Lanes]) -> Lanes:
    lanes, [new], [index] = operands
    position, bad = _position(index, lanes)
    return [pick(position.eq(at), new, lane).poisoned(bad) for at, lane in enumerate(lanes)]


def _shuffle(_: Environment, __: Instruction, operands: list[Lanes]) -> Lanes:
    first, second, mask = operands
    both = first + second
    return [both[index.bits.at(0)].poisoned(index.poison) for index in mask]


def field_of(instruction: Instruction, flatten: Callable[[Type], Sized] = scalars) -> slice:
    """Where the indexed member lies in the flattened aggregate."""
    type_, start = instruction.operands[0].type, 0
    for index in instruction.indices:
        start += sum(len(flatten(before)) for before in parts(type_)[:index])
        type_ = parts(type_)[index]
    return slice(start, start + len(flatten(type_)))


def _extract_value(_: Environment, instruction: Instruction, operands: list[Lanes]) -> Lanes:
    return operands[0][field_of(instruction)]


def _insert_value(_: Environment, instruction: Instruction, operands: list[Lanes]) -> Lanes:
    lanes = list(operands[0])
    lanes[field_of(instruction)] = operands[1]
    return lanes


OPERATIONS = [
    Operation("select", Syntax.TYPED, Shape.OWN, _select, 3),
    Operation("freeze", Syntax.TYPED, Shape.OWN, _freeze, 1),
    Operation("bitcast", Syntax.CAST, Shape.OWN, _bitcast, 1),
    Operation("extractelement", Syntax.TYPED, Shape.OWN, _extract_element, 2),
    Operation("insertelement", Syntax.TYPED, Shape.OWN, _insert_element, 3),
    Operation("shufflevector", Syntax.TYPED, Shape.OWN, _shuffle, 3),
    Operation("extractvalue", Syntax.TYPED, Shape.OWN, _extract_value, 1),
    Operation("insertvalue", Syntax.TYPED, Shape.OWN, _insert_value, 2),
]
