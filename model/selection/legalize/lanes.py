"""Where the lanes of a vector are kept, and the ways to move them that the builder and the legalizer share.

A vector that fits no register is carried in `parts`, each of which does. Its lanes may be wider than they should be,
with junk above (promotion); the only part may have lanes to spare (widening); or there may be several (splitting).
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Declined, Node
from iseldiff.model.selection.dag.target import TargetLowering
from iseldiff.model.selection.dag.types import TYPES, TypeLike, ValueType
from iseldiff.model.selection.rules.numbers import is_power, mask, signed
from iseldiff.model.selection.rules.vocabulary import is_sign_extended, resize, splat_of

MAX_LANES = 64

Parts = list[Node]


def carried_lane(target: TargetLowering, type_: ValueType) -> ValueType:
    """getPreferredVectorAction: the type that each lane has in a register."""
    lane, count = type_.lane, type_.lanes
    if not is_power(count) or count > MAX_LANES or lane.bits not in (1, 8, 16, 32, 64):
        raise Declined("a vector of an odd size")
    if lane.is_float or (lane.bits > 1 and not target.promotes_short_vectors):
        return lane
    return TYPES[max(lane.bits, 8, target.vector_widths[0] // count if count > 1 else 0)]


def part_types(target: TargetLowering, count: int, lane: ValueType) -> list[ValueType]:
    """The registers for so many lanes."""
    bits = min(max(count * lane.bits, target.vector_widths[0], 2 * lane.bits), target.vector_widths[-1])
    return [lane.times(bits // lane.bits)] * -(-count * lane.bits // bits)


def layout(target: TargetLowering, type_: ValueType) -> list[ValueType]:
    return part_types(target, type_.lanes, carried_lane(target, type_))


def with_lanes(type_: ValueType, lane: TypeLike) -> ValueType:
    """The same number of lanes, of another type."""
    return TYPES[lane].times(type_.lanes)


def recast(node: Node, lane: ValueType) -> ValueType:
    """The vector of such lanes that is as wide as the node."""
    return lane.times(node.bits // lane.bits)


def extract(g: Graph, vector: Node, index: int, bits: int = 0) -> Node:
    """The lane, perhaps cut to so many bits. A narrow one comes out by way of a whole 32-bit register."""
    lane = vector.type.lane
    whole = g.node("extract_element", lane if lane.is_float else max(lane.bits, 32), vector, value=index)
    return resize(g, "anyext", whole, bits or lane.bits)


def lanes_of(g: Graph, vector: Node) -> list[Node]:
    return [extract(g, vector, index) for index in range(vector.type.lanes)]


def as_lane(g: Graph, scalar: Node, type_: ValueType) -> Node:
    """The scalar as it goes into a lane of that vector type."""
    bits = max(type_.lane.bits, 32)
    if scalar.op == "const" and scalar.bits % 8 == 0:
        return g.constant(bits, signed(scalar.value, scalar.bits))
    return resize(g, "anyext", scalar, bits)


def build(g: Graph, type_: ValueType, scalars: Sequence[Node]) -> Node:
    """The lanes after these are undefined."""
    lanes = [as_lane(g, each, type_) for each in scalars]
    return g.node("build_vector", type_, *lanes, *[g.node("undef", lanes[0].type)] * (type_.lanes - len(lanes)))


def lanewise(g: Graph, op: str, type_: ValueType, *args: Node, used: int = 0, value: Any = None) -> Node:
    """On legal types. If the target lacks the operation, the lanes in use are done one by one: UnrollVectorOp."""
    if g.target.has_vector_operation(op, type_, args, value):
        return g.node(op, type_, *args, value=value)
    lanes = [[extract(g, arg, at) for arg in args] for at in range(min(used or type_.lanes, type_.lanes))]
    return build(g, type_, [_on_scalars(g, op, type_.lane, each, value) for each in lanes])


def _on_scalars(g: Graph, op: str, type_: ValueType, args: list[Node], value: Any) -> Node:
    if op == "vsetcc":
        return g.node("sext", type_, g.node("fsetcc" if args[0].type.is_float else "setcc", 1, *args, value=value))
    if op in ("vshl", "vlshr", "vashr"):
        args[1] = resize(g, "zext", args[1], g.target.shift_count_bits)
    return g.node(op.removeprefix("v"), type_, *args)


def is_lane_mask(node: Node) -> bool:
    """Whether each lane is known to be all zeros or all ones."""
    if node.op in ("vand", "vor", "vxor", "vsext", "vtrunc", "subvector", "concat"):
        return all(map(is_lane_mask, node.args))
    if node.op == "build_vector":
        return all(is_sign_extended(each, 1) for each in node.args)
    if node.op == "vconst":
        return set(node.value) <= {0, mask(node.type.lane.bits)}
    return node.op == "vsetcc" or (node.op == "vashr" and splat_of(node.args[1]) == node.type.lane.bits - 1)


def resize_lanes(g: Graph, extension: str, parts: Parts, count: int, bits: int) -> Parts:
    """For a vector of `count` lanes: the parts with lanes of so many bits. A step doubles them, or halves them."""
    while (own := parts[0].type.lane.bits) != bits:
        types = part_types(g.target, count, TYPES[2 * own if own < bits else own // 2])
        parts = [
            _doubled(g, extension, parts[at // 2], type_, at % 2) if own < bits else _halved(g, parts[2 * at :], type_)
            for at, type_ in enumerate(types)
        ]
    return parts


def _doubled(g: Graph, extension: str, part: Node, type_: ValueType, half: int) -> Node:
    op, lanes = "vsext" if extension == "sext" else "vzext", part.type.lanes
    if lanes == type_.lanes:
        return g.node(op, type_, part)
    if g.target.is_type_legal(narrow := part.type.times(type_.lanes)):
        return g.node(op, type_, g.node("subvector", narrow, part, value=half))
    if extension != "anyext" and g.target.is_type_legal(wide := type_.times(lanes)):
        return g.node("subvector", type_, g.node(op, wide, part), value=half)
    upper = g.node("undef", part.type) if extension == "anyext" else g.constant(part.type, 0)
    if extension == "sext":
        upper = part if is_lane_mask(part) else g.node("vsetcc", part.type, upper, part, value="sgt")
    interleaved = tuple(half * lanes // 2 + at // 2 + at % 2 * lanes for at in range(lanes))
    return g.node("bitcast", type_, g.op("shuffle", part, upper, value=interleaved))


def _halved(g: Graph, parts: Parts, type_: ValueType) -> Node:
    """From the first two."""
    if parts[0].type.lanes == type_.lanes:
        return g.node("vtrunc", type_, parts[0])
    first, second, *_ = (g.node("bitcast", type_, each) for each in (*parts[:2], g.node("undef", type_)))
    return g.op("shuffle", first, second, value=tuple(range(0, 2 * type_.lanes, 2)))


def gather(g: Graph, type_: ValueType, picks: Sequence[tuple[Node, int] | None]) -> Node:
    """A register with these lanes of other registers. Lanes that have no pick are undefined."""
    count, placed = type_.lanes, [each and _in_register_of(g, type_, *each) for each in picks]
    sources = list(dict.fromkeys(each[0] for each in placed if each))
    if len(sources) > 2:
        return build(g, type_, [extract(g, *each) if each else g.node("undef", type_.lane) for each in picks])
    indices = [sources.index(each[0]) * count + each[1] if each else -1 for each in placed]
    first, second, *_ = *sources, *[g.node("undef", type_)] * 2
    return g.op("shuffle", first, second, value=(*indices, *[-1] * (count - len(indices))))


def _in_register_of(g: Graph, type_: ValueType, source: Node, index: int) -> tuple[Node, int]:
    while source.bits < type_.bits:
        source = g.node("concat", source.type.times(2 * source.type.lanes), source, g.node("undef", source.type))
    while source.bits > type_.bits:
        half, index = divmod(index, lanes := source.type.lanes // 2)
        source = g.node("subvector", source.type.times(lanes), source, value=half)
    return source, index
