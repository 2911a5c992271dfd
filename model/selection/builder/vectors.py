"""The instructions that work on vectors of integers, or on lanes.

A vector of `i1` has no register. Inside a block it is a mask, as wide as the comparison that made it.
"""

from __future__ import annotations

from collections.abc import Callable

from iseldiff.model.ir.function import Aggregate, Constant, Instruction, Value
from iseldiff.model.selection.builder.block import BlockBuilder
from iseldiff.model.selection.builder.values import value_types
from iseldiff.model.selection.dag.node import Declined, Node
from iseldiff.model.selection.dag.types import ValueType
from iseldiff.model.selection.rules.numbers import mask
from iseldiff.model.selection.rules.vocabulary import resize


def _type(instruction: Instruction) -> ValueType:
    return value_types(instruction.type)[0]


def _is_mask(value: Value | Instruction) -> bool:
    return value.type.lanes > 0 and value.type.bits == 1


def _mask(b: BlockBuilder, value: Value, type_: ValueType) -> Node:
    if isinstance(value, Aggregate):
        lanes = tuple(mask(type_.lane.bits) * (each == Constant(each.type, 1)) for each in value.elements)
        return b.g.leaf("vconst", type_.as_integer, lanes)
    if (node := b.node(value)).type is not type_.as_integer:
        raise Declined("a vector of i1 that changes its width")
    return node


def _lanewise(b: BlockBuilder, instruction: Instruction) -> None:
    first = b.node(instruction.operands[0])
    if not _is_mask(instruction):
        operands = map(b.node, instruction.operands[: 1 if instruction.op == "abs" else 2])
        b.define(instruction, b.g.node(f"v{instruction.op}", _type(instruction), *operands))
    elif instruction.op in ("and", "or", "xor"):
        b.define(instruction, b.g.op(f"v{instruction.op}", first, _mask(b, instruction.operands[1], first.type)))
    else:
        raise Declined("arithmetic on a vector of i1")


def _extend(b: BlockBuilder, instruction: Instruction) -> None:
    if not _is_mask(instruction.operands[0]):
        _lanewise(b, instruction)
        return
    type_ = _type(instruction)
    lanes = _mask(b, instruction.operands[0], type_)
    ones = b.g.leaf("vconst", type_, (1,) * type_.lanes)
    b.define(instruction, lanes if instruction.op == "sext" else b.g.op("vand", lanes, ones))


def _compare(b: BlockBuilder, instruction: Instruction) -> None:
    left, right = map(b.node, instruction.operands)
    if _is_mask(instruction.operands[0]) or instruction.predicate in ("true", "false"):
        raise Declined("an unusual comparison of vectors")
    condition = "f" * left.type.is_float + instruction.predicate
    b.define(instruction, b.g.node("vsetcc", left.type.as_integer, left, right, value=condition))


def _select(b: BlockBuilder, instruction: Instruction) -> None:
    condition, then, otherwise = instruction.operands
    if _is_mask(instruction):
        raise Declined("arithmetic on a vector of i1")
    if condition.type.lanes:
        b.define(
            instruction, b.g.op("vselect", _mask(b, condition, _type(instruction)), b.node(then), b.node(otherwise))
        )
    else:
        b.define(instruction, b.g.op("select", *map(b.node, instruction.operands)))


def _bitcast(b: BlockBuilder, instruction: Instruction) -> None:
    if _is_mask(instruction) or _is_mask(instruction.operands[0]):
        raise Declined("a vector of i1 as a number")
    b.define(instruction, b.g.node("bitcast", _type(instruction), b.node(instruction.operands[0])))


def _lane(instruction: Instruction) -> int:
    vector, index = instruction.operands[0], instruction.operands[-1]
    if not isinstance(index, Constant) or index.bits >= vector.type.lanes or _is_mask(vector):
        raise Declined("a lane that is not a constant, or is an i1")
    return index.bits


def _extract_element(b: BlockBuilder, instruction: Instruction) -> None:
    """A narrow lane comes out in a whole 32-bit register."""
    type_, vector = _type(instruction), b.node(instruction.operands[0])
    whole = b.g.node(
        "extract_element", max(type_.bits, 32) if type_.is_integer else type_, vector, value=_lane(instruction)
    )
    b.define(instruction, resize(b.g, "anyext", whole, type_.bits))


def _insert_element(b: BlockBuilder, instruction: Instruction) -> None:
    lane, (vector, scalar) = _lane(instruction), map(b.node, instruction.operands[:2])
    b.define(
        instruction, b.g.op("insert_element", vector, resize(b.g, "anyext", scalar, max(scalar.bits, 32)), value=lane)
    )


def _shuffle(b: BlockBuilder, instruction: Instruction) -> None:
    """visitShuffleVector. A mask of twice or half the sources' length joins them, or takes a half."""
    g, type_, indices = b.g, _type(instruction), instruction.operands[2]
    if _is_mask(instruction):
        raise Declined("arithmetic on a vector of i1")
    first, second = map(b.node, instruction.operands[:2])
    elements = indices.elements if isinstance(indices, Aggregate) else [indices] * type_.lanes
    lanes, count = tuple(each.bits if isinstance(each, Constant) else -1 for each in elements), first.type.lanes
    if type_.lanes == count:
        b.define(instruction, g.op("shuffle", first, second, value=lanes))
    elif type_.lanes == 2 * count:
        b.define(
            instruction,
            g.node("concat", type_, *(_part(b, first, second, half) for half in (lanes[:count], lanes[count:]))),
        )
    elif 2 * type_.lanes == count and len(halves := {index // type_.lanes for index in lanes if index >= 0}) == 1:
        [half] = halves
        part = g.node("subvector", type_, (first, second)[half // 2], value=half % 2)
        within = tuple(index % type_.lanes if index >= 0 else -1 for index in lanes)
        b.define(instruction, g.op("shuffle", part, g.node("undef", type_), value=within))
    else:
        raise Declined("a shuffle that changes the number of lanes")


def _part(b: BlockBuilder, first: Node, second: Node, lanes: tuple[int, ...]) -> Node:
    return b.g.op("shuffle", first, second, value=lanes)


VISITORS: dict[str, Callable[[BlockBuilder, Instruction], None]] = {
    **dict.fromkeys(
        ["add", "sub", "mul", "and", "or", "xor", "shl", "lshr", "ashr", "udiv", "sdiv", "urem", "srem", "trunc"],
        _lanewise,
    ),
    **dict.fromkeys(["smin", "smax", "umin", "umax", "abs", "uadd.sat", "sadd.sat", "usub.sat", "ssub.sat"], _lanewise),
    **dict.fromkeys(("zext", "sext"), _extend),
    **dict.fromkeys(("icmp", "fcmp"), _compare),
    "select": _select,
    "bitcast": _bitcast,
    "extractelement": _extract_element,
    "insertelement": _insert_element,
    "shufflevector": _shuffle,
}
