"""Values that are loaded or stored a piece at a time, as portable code does to fix their byte order."""

from __future__ import annotations

from typing import NamedTuple

from iseldiff.model.selection.combines.store_merging import base_and_offset, joined
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.kinds import LOADS
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.rules.vocabulary import constant_count, is_simple, resize

_MAX_DEPTH = 10


class _Byte(NamedTuple):
    load: Node | None = None  # None for a zero
    place: int = 0  # among the load's bytes


def _provider(node: Node, index: int, depth: int) -> _Byte | None:
    """calculateByteProvider: where one byte of a value comes from."""
    if depth == _MAX_DEPTH or (depth and len(node.users) != 1) or node.bits % 8:
        return None
    if node.op == "or":
        left, right = (_provider(arg, index, depth + 1) for arg in node.args)
        if not left or not right or (left.load and right.load):
            return None
        return left if left.load else right
    if (count := constant_count(node, "shl")) and count % 8 == 0:
        return _Byte() if 8 * index < count else _provider(node.args[0], index - count // 8, depth + 1)
    if node.op == "bswap":
        return _provider(node.args[0], node.bits // 8 - 1 - index, depth + 1)
    if node.op in ("zext", "sext", "anyext"):
        if 8 * index < node.args[0].bits:
            return _provider(node.args[0], index, depth + 1)
        return _Byte() if node.op == "zext" else None
    if node.op in LOADS and is_simple(node) and node.value % 8 == 0:
        return _Byte(node, index) if 8 * index < node.value else _Byte() if node.op == "zload" else None
    return None


def combine_loads(g: Graph, node: Node) -> Node | None:
    found: list[tuple[Node, int]] = []  # from the lowest byte: its load, and its offset from their common base
    bases = set()
    for index in range(node.bits // 8):
        if not (byte := _provider(node, index, 0)) or (byte.load and len(found) < index):
            return None
        if byte.load:
            base, offset = base_and_offset(byte.load.args[0])
            bases.add((base, byte.load.access.version))
            found.append((byte.load, offset + byte.place))
    offsets, bits = [offset for _, offset in found], 8 * len(found)
    if len(bases) != 1 or bits not in (16, 32, 64):
        return None
    ascending = list(range(min(offsets), min(offsets) + len(offsets)))
    loads = list(dict.fromkeys(load for load, _ in sorted(found, key=lambda each: each[1])))
    if offsets not in (ascending, ascending[::-1]) or base_and_offset(loads[0].args[0])[1] != ascending[0]:
        return None
    if bits < node.bits and offsets != ascending and not g.target.is_operation_legal_or_custom("bswap", node.bits):
        return None
    if not (access := joined(g, loads)):
        return None
    whole = g.load("zload", node.type, loads[0].args[0], access._replace(bits=bits))
    return whole if offsets == ascending else g.op("bswap", g.op("shl", whole, node.bits - bits))


def _piece(store: Node) -> tuple[Node, int] | None:
    """The value that a store takes a piece of, and which piece."""
    if store.op != "store" or store.args[0].op != "trunc" or not is_simple(store):
        return None
    source = store.args[0].args[0]
    if count := constant_count(source, "lshr", "ashr"):
        source = source.args[0]
    while (
        source.op in ("zext", "sext", "anyext", "trunc") and source.args[0].bits >= count + store.value <= source.bits
    ):
        source = source.args[0]
    return (source, count // store.value) if count % store.value == 0 and count + store.value <= source.bits else None


def combine_stores(g: Graph, last: Node) -> bool | None:
    """For the stores that stand just before this one."""
    if not (own := _piece(last)):
        return None
    earlier = sorted(
        (each for each in g.memory if each.access.position <= last.access.position),
        key=lambda each: -each.access.position,
    )
    run: list[Node] = []
    for each in earlier:
        if each.op != "store" or each.value != last.value or not is_simple(each) or len(run) * last.value == 64:
            break
        run.append(each)
    base, bits = base_and_offset(last.args[1])[0], len(run) * last.value
    run.sort(key=lambda each: base_and_offset(each.args[1])[1])
    start, size = base_and_offset(run[0].args[1])[1] if run else 0, last.value // 8
    if len(run) < 2 or bits not in (16, 32, 64) or own[0].bits < bits:
        return None
    if [base_and_offset(each.args[1]) for each in run] != [(base, start + size * at) for at in range(len(run))]:
        return None
    pieces, ascending = list(map(_piece, run)), [(own[0], at) for at in range(len(run))]
    value = resize(g, "anyext", own[0], bits)
    if pieces == ascending[::-1] and (size == 1 or len(run) == 2):
        value = g.op("bswap", value) if size == 1 else g.op("rotr", value, last.value)
    elif pieces != ascending:
        return None
    if not (access := joined(g, run)):
        return None
    merged = g.store(value, run[0].args[1], access)
    for each in run:
        g.replace(each, merged)
    return True
