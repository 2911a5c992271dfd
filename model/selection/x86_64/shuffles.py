"""Shuffles, and vectors that are put together by them."""

from __future__ import annotations

from collections.abc import Sequence

from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.dag.types import TYPES, ValueType
from iseldiff.model.selection.legalize.lanes import as_lane, extract, gather, recast
from iseldiff.model.selection.rules.numbers import signed
from iseldiff.model.selection.x86_64.sse import sse, suffix, with_source


def order(lanes: tuple[int, ...]) -> int:
    """The immediate of a shuffle of four lanes. One lane that is spread fills the undefined ones too."""
    if len(lanes) == 2:
        lanes = tuple(2 * lane + half if lane >= 0 else -1 for lane in lanes for half in (0, 1))
    defined = {lane for lane in lanes if lane >= 0}
    filled = (lane if lane >= 0 else min(defined) if len(defined) == 1 else at for at, lane in enumerate(lanes))
    return signed(sum(lane % 4 << 2 * at for at, lane in enumerate(filled)), 8)


def _interleaves(lanes: tuple[int, ...], half: int, second: int) -> bool:
    """Whether it alternates between the low or the high halves of two sources; the second begins at that index."""
    wanted = (half * len(lanes) // 2 + at // 2 + at % 2 * second for at in range(len(lanes)))
    return all(lane in (-1, index) for lane, index in zip(lanes, wanted))


def unpack(g: Graph, node: Node) -> Node | None:
    (first, second), type_ = node.args, node.type
    second, start = (first, 0) if second.op == "undef" else (second, type_.lanes)
    for half, letter in enumerate("LH"):
        if _interleaves(node.value, half, start):
            pairs = {8: "BW", 16: "WD", 32: "DQ", 64: "QDQ"}[type_.lane.bits]
            return with_source(
                g, f"UNPCK{letter}{suffix(type_)}" if type_.is_float else f"PUNPCK{letter}{pairs}", first, second
            )
    return None


def interleaved(g: Graph, type_: ValueType, scalars: Sequence[Node]) -> Node:
    """Pairs of lanes, then pairs of those, and so on."""
    parts = [
        g.node("undef", type_) if each.op == "undef" else g.node("scalar_to_vector", type_, each) for each in scalars
    ]
    own = type_
    while len(parts) > 1:
        cast, lanes = [g.node("bitcast", own, each) for each in parts], (0, own.lanes, *[-1] * (own.lanes - 2))
        parts = [
            low if high.op == "undef" else g.op("shuffle", low, high, value=lanes)
            for low, high in zip(cast[::2], cast[1::2])
        ]
        own = recast(parts[0], TYPES[f"{'f' if own.is_float else 'i'}{min(2 * own.lane.bits, 64)}"])
    return g.node("bitcast", type_, parts[0])


def in_halves(g: Graph, node: Node) -> Node:
    """A shuffle or a `build_vector` of 256 bits, as two of 128."""
    count = node.type.lanes
    type_, halves = node.type.times(count // 2), (slice(count // 2), slice(count // 2, None))
    if node.op == "build_vector":
        return g.node("concat", node.type, *(g.node(node.op, type_, *node.args[each]) for each in halves))
    picks = [(node.args[lane // count], lane % count) if lane >= 0 else None for lane in node.value]
    return g.node("concat", node.type, *(gather(g, type_, picks[each]) for each in halves))


def _in_wider_lanes(lanes: Sequence[int]) -> tuple[int, ...] | None:
    """canWidenShuffleElements"""
    wide = tuple(max(pair) // 2 for pair in zip(lanes[::2], lanes[1::2]))
    return wide if all(lane in (-1, 2 * wide[at // 2] + at % 2) for at, lane in enumerate(lanes)) else None


def in_steps(g: Graph, node: Node) -> Node:
    """Any shuffle at all. LLVM knows shorter ways for many."""
    type_, lanes, count = node.type, node.value, node.type.lanes
    sources = [node.args[max(lane, 0) // count] for lane in lanes]
    if count == 2:
        return g.instruction(f"{sse(g)}SHUFPDrri", None, *sources, lanes[0] % 2 + lanes[1] % 2 * 2)
    if wide := _in_wider_lanes(lanes):
        own = recast(node, TYPES[2 * type_.lane.bits])
        return g.node(
            "bitcast", type_, g.op("shuffle", *(g.node("bitcast", own, each) for each in node.args), value=wide)
        )
    if count == 4:
        opcode = f"{sse(g)}SHUFPSrri"
        halves = (
            g.instruction(opcode, None, *sources[at : at + 2], order((lanes[at], 0, lanes[at + 1], 0))) for at in (0, 2)
        )
        return g.instruction(opcode, None, *halves, order((0, 2, 0, 2)))
    scalars = [
        as_lane(g, extract(g, source, lane % count, 32), type_) if lane >= 0 else g.node("undef", 32)
        for source, lane in zip(sources, lanes)
    ]
    return interleaved(g, type_, scalars)
