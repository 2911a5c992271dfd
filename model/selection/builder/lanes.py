"""The intrinsics that move lanes about, or that make one value of them all."""

from __future__ import annotations

from functools import reduce

from iseldiff.model.ir.function import Instruction
from iseldiff.model.selection.builder.block import BlockBuilder, Visitor
from iseldiff.model.selection.builder.vectors import (
    Spill,
    arithmetic,
    compare,
    lane_at,
    pick,
    resized,
    result_type,
    shuffled,
    spread,
)
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Declined, Node
from iseldiff.model.selection.dag.types import TYPES, ValueType
from iseldiff.model.selection.legalize.lanes import carried_lane, extract, lanes_of
from iseldiff.model.selection.rules.vocabulary import resize

_FLOAT_STEPS = {"fmin": "minnum", "fmax": "maxnum", "fminimum": "minimum", "fmaximum": "maximum"}


def _slice(g: Graph, vector: Node, lanes: range) -> Node:
    return shuffled(g, vector, g.node("undef", vector.type), lanes)


def _steps(g: Graph, type_: ValueType, numbers: range) -> Node:
    return g.leaf("vconst", type_, tuple(each % (1 << type_.lane.bits) for each in numbers))


def _reduced(g: Graph, op: str, vector: Node) -> Node:
    """expandVecReduce: halves meet until one register holds the rest, and then one instruction may do."""
    target, lane = g.target, vector.type.lane
    if vector.type.lanes > 1 and (carried := carried_lane(target, vector.type)) is not lane:
        vector = resized(g, "sext" if op[0] == "s" else "zext", vector, carried.bits)
    while vector.bits > target.vector_widths[-1]:
        half = vector.type.lanes // 2
        vector = arithmetic(g, op, _slice(g, vector, range(half)), _slice(g, vector, range(half, 2 * half)))
    if target.is_type_legal(vector.type) and target.has_vector_operation("across", vector.type, [vector], op):
        return extract(g, g.op("across", vector, value=op), 0, lane.bits)
    return resize(g, "anyext", reduce(lambda left, right: g.op(op, left, right), lanes_of(g, vector)), lane.bits)


def _reduce(b: BlockBuilder, instruction: Instruction) -> None:
    b.define(instruction, _reduced(b.g, instruction.op.rpartition(".")[2], b.node(instruction.operands[0])))


def _reduce_floats(b: BlockBuilder, instruction: Instruction) -> None:
    """In order, from the start value if there is one."""
    op, (*start, vector) = instruction.op.rpartition(".")[2], map(b.node, instruction.operands)
    result, *others = *start, *lanes_of(b.g, vector)
    for each in others:
        [result] = b.perform(_FLOAT_STEPS.get(op, op), instruction.type, result, each)
    b.define(instruction, result)


def _partial_sum(b: BlockBuilder, instruction: Instruction) -> None:
    g, (total, terms) = b.g, map(b.node, instruction.operands)
    for start in range(0, terms.type.lanes, count := total.type.lanes):
        total = arithmetic(g, "add", total, _slice(g, terms, range(start, start + count)))
    b.define(instruction, total)


def _constant(node: Node) -> int:
    if node.op != "const":
        raise Declined("an offset into a vector that is not a constant")
    return int(node.value)


def _rearrange(b: BlockBuilder, instruction: Instruction) -> None:
    g, op, (first, *others) = b.g, instruction.op.removeprefix("vector."), map(b.node, instruction.operands)
    count, own = first.type.lanes, result_type(instruction).lanes
    if op == "reverse":
        results = [_slice(g, first, range(count - 1, -1, -1))]
    elif op == "extract":
        results = [_slice(g, first, range(start := _constant(others[0]), start + own))]
    elif op == "deinterleave2":
        results = [_slice(g, first, range(start, count, 2)) for start in (0, 1)]
    elif op == "interleave2":
        results = [shuffled(g, first, others[0], [at // 2 + at % 2 * count for at in range(own)])]
    elif op == "insert":
        part, start = others[0], _constant(others[1])
        inside = range(start, start + part.type.lanes)
        widened = shuffled(g, part, part, [at - start if at in inside else -1 for at in range(count)])
        results = [shuffled(g, first, widened, [at + count * (at in inside) for at in range(count)])]
    else:
        offset = _constant(others[1])
        start = count - offset if op == "splice.right" else offset % count if op == "splice" else offset
        results = [shuffled(g, first, others[0], [at % (2 * count) for at in range(start, start + count)])]
    b.define(instruction, *results)


def _step_vector(b: BlockBuilder, instruction: Instruction) -> None:
    b.define(instruction, _steps(b.g, result_type(instruction), range(instruction.type.lanes)))


def _active_lanes(b: BlockBuilder, instruction: Instruction) -> None:
    g, count = b.g, instruction.type.lanes
    first, end = (spread(g, b.node(each), count) for each in instruction.operands)
    if (count - 1) >> first.type.lane.bits:
        raise Declined("more lanes than their index can count")
    b.define(instruction, compare(g, "ult", g.op("vuadd.sat", first, _steps(g, first.type, range(count))), end))


def _greatest_where(g: Graph, vector: Node, numbers: range) -> Node:
    """Of the numbers that belong to lanes which are not zero; or 0."""
    is_set = vector if vector.type.lane.bits == 1 else compare(g, "ne", vector, g.constant(vector.type, 0))
    steps = _steps(g, TYPES[8].times(len(numbers)), numbers)
    return _reduced(g, "umax", g.op("vand", resized(g, "sext", is_set, 8), steps))


def _count_trailing_lanes(b: BlockBuilder, instruction: Instruction) -> None:
    g, vector = b.g, b.node(instruction.operands[0])
    zeros = g.node("sub", 8, vector.type.lanes, _greatest_where(g, vector, range(vector.type.lanes, 0, -1)))
    b.define(instruction, resize(g, "zext", zeros, instruction.type.bits))


def _last_active(b: BlockBuilder, instruction: Instruction) -> None:
    g, (vector, active, otherwise) = b.g, map(b.node, instruction.operands)
    last = lane_at(b, vector, _greatest_where(g, active, range(vector.type.lanes)))
    b.define(
        instruction, last if otherwise.op == "undef" else g.op("select", _reduced(g, "or", active), last, otherwise)
    )


def _compress(b: BlockBuilder, instruction: Instruction) -> None:
    """expandVECTOR_COMPRESS: each lane is stored, and the place moves on only after an active one."""
    g, (vector, active, rest) = b.g, map(b.node, instruction.operands)
    spill, place, count = Spill(b, vector), g.constant(64, 0), vector.type.lanes
    for lane, is_active in zip(lanes_of(g, vector), lanes_of(g, active)):
        spill.write(place, lane)
        place = g.op("add", place, g.node("zext", 64, g.op("freeze", is_active)))
    taken = spread(g, g.node("trunc", 8, place), count)
    b.define(
        instruction, pick(g, compare(g, "ult", _steps(g, taken.type, range(count)), taken), spill.reloaded(), rest)
    )


_MOVES = "reverse extract insert interleave2 deinterleave2 splice splice.left splice.right"

VISITORS: dict[str, Visitor] = {
    **{f"vector.reduce.{op}": _reduce for op in ("add", "mul", "and", "or", "xor", "umin", "umax", "smin", "smax")},
    **{f"vector.reduce.{op}": _reduce_floats for op in ("fadd", "fmul", *_FLOAT_STEPS)},
    **{f"vector.{op}": _rearrange for op in _MOVES.split()},
    "vector.partial.reduce.add": _partial_sum,
    "vector.extract.last.active": _last_active,
    "vector.compress": _compress,
    "stepvector": _step_vector,
    "get.active.lane.mask": _active_lanes,
    "cttz.elts": _count_trailing_lanes,
}
