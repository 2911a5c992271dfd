"""The shuffles that have an instruction of their own: `isREVMask`, `isEXTMask`, `isZIPMask` and their kin."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from iseldiff.model.selection.aarch64.opcodes import shape
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node

# From a lane, the number of lanes and a variant: the index of the lane's source.
PATTERNS: dict[str, Callable[[int, int, int], int]] = {
    "EXT": lambda lane, lanes, k: lane + k,
    "ZIP": lambda lane, lanes, k: lane // 2 + lane % 2 * lanes + k * (lanes // 2),
    "UZP": lambda lane, lanes, k: 2 * lane + k,
    "TRN": lambda lane, lanes, k: lane - lane % 2 + lane % 2 * lanes + k,
}


def permutation(g: Graph, node: Node) -> Node | None:
    for indices, opcode, operands in _candidates(node):
        if all(own in (-1, index) for own, index in zip(node.value, indices)):
            return g.instruction(opcode, None, *operands)
    return None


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
