"""The shuffles that have an instruction of their own: `isREVMask`, `isEXTMask`, `isZIPMask` and their kin."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from iseldiff.model.selection.aarch64.opcodes import shape
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.dag.types import TYPES
from iseldiff.model.selection.legalize.lanes import extract, recast

# From a lane, the number of lanes and a variant: the index of the lane's source.
PATTERNS: dict[str, Callable[[int, int, int], int]] = {
    "EXT": lambda lane, lanes, k: lane + k,
    "ZIP": lambda lane, lanes, k: lane // 2 + lane % 2 * lanes + k * (lanes // 2),
    "UZP": lambda lane, lanes, k: 2 * lane + k,
    "TRN": lambda lane, lanes, k: lane - lane % 2 + lane % 2 * lanes + k,
}


def permutation(node: Node) -> tuple[str, tuple[Node | int, ...]] | None:
    """The opcode and the operands, if one instruction does the shuffle."""
    for indices, opcode, operands in _candidates(node):
        if all(own in (-1, index) for own, index in zip(node.value, indices)):
            return opcode, operands
    return None


def is_one_instruction(node: Node) -> bool:
    return len(set(node.value) - {-1}) == 1 or permutation(node) is not None


def by_lane_moves(g: Graph, node: Node) -> Node | None:
    """Into the source that has more lanes in place. Of more than four lanes, only one is moved so."""
    count = node.type.lanes
    moves = [[at for at, lane in enumerate(node.value) if lane not in (-1, start + at)] for start in (0, count)]
    vector, moved = min(zip(node.args, moves), key=lambda each: len(each[1]))
    if count > 4 and len(moved) > 1:
        return None
    for at in moved:
        source, lane = divmod(node.value[at], count)
        scalar = extract(g, node.args[source], lane, max(node.type.lane.bits, 32))
        vector = g.op("insert_element", vector, scalar, value=at)
    return vector


def by_table(g: Graph, node: Node) -> Node:
    """GenerateTBL. An index that is out of range gives zero."""
    size, bytes_ = node.type.lane.bits // 8, recast(node, TYPES[8])
    indices = tuple(lane * size + at if lane >= 0 else 255 for lane in node.value for at in range(size))
    sources = [g.node("bitcast", bytes_, each) for each in node.args if each.op != "undef"]
    if node.bits == 64:
        sources = [g.node("concat", "v16i8", sources[0], sources[-1])]
    return g.node("bitcast", node.type, g.node("table", bytes_, g.leaf("vconst", bytes_, indices), *sources))


def _candidates(node: Node) -> Iterator[tuple[list[int], str, tuple[Node | int, ...]]]:
    (first, second), type_ = node.args, node.type
    count, bits = type_.lanes, type_.lane.bits
    total, second = (count, first) if second.op == "undef" else (2 * count, second)
    for group in (64, 32, 16):
        if group > bits:
            yield [lane ^ (group // bits - 1) for lane in range(count)], f"REV{group}{shape(type_)}", (first,)
    for name, pattern in PATTERNS.items():
        for k in range(1, total) if name == "EXT" else (0, 1):
            indices = [pattern(lane, count, k) % total for lane in range(count)]
            if name != "EXT":
                yield indices, f"{name}{k + 1}{shape(type_)}", (first, second)
            elif k != count:
                sources = (first, second) if k < count else (second, first)
                yield indices, f"EXTv{node.bits // 8}i8", (*sources, k % count * bits // 8)
