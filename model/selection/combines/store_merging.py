"""`DAGCombiner::mergeConsecutiveStores`, for constants and for copies from memory."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from iseldiff.model.selection.dag.chains import precedes
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.kinds import LOADS
from iseldiff.model.selection.dag.memory import MemOperand, conflict
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.dag.types import TYPES, ValueType
from iseldiff.model.selection.rules.numbers import mask, signed
from iseldiff.model.selection.rules.vocabulary import acts_as_add, is_simple

_ARGUMENT_AREA = Node("frame_index", TYPES[64], ())  # its slots lie at known distances


def base_and_offset(address: Node) -> tuple[Node, int]:
    """BaseIndexOffset::match"""
    if address.op in ("add", "or") and address.args[1].op == "const" and acts_as_add(address):
        base, offset = base_and_offset(address.args[0])
        return base, offset + signed(address.args[1].value, 64)
    if address.op == "frame_index" and address.value.offset is not None:
        return _ARGUMENT_AREA, address.value.offset
    return address, 0


def merge_consecutive_stores(g: Graph, store: Node) -> bool | None:
    """True if the store, or some neighbours of it, have merged."""
    if store.value not in (8, 16, 32, 64) or store.args[0].type.lanes or not is_simple(store):
        return None
    base, _ = base_and_offset(store.args[1])
    candidates = {
        found[1]: each
        for each in g.memory
        if each.op == "store" and (found := base_and_offset(each.args[1]))[0] is base and _are_alike(g, store, each)
    }
    merged = False
    for run in _runs(candidates, store.value // 8):
        while len(run) > 1:
            count = _merge_first(g, run)
            merged |= count > 1
            del run[:count]
    return merged or None


def _are_alike(g: Graph, store: Node, other: Node) -> bool:
    """Both store the same sort of value, and would hang on the same chain."""
    value, other_value = store.args[0], other.args[0]
    if other.value != store.value or not is_simple(other) or _last_obstacle(g, store) is not _last_obstacle(g, other):
        return False
    if value.op not in LOADS:
        return other_value.op == "const"
    is_copy = other_value.op in LOADS and other_value.value == other.value and len(other_value.users) == 1
    is_copy = is_copy and other_value.access.version == value.access.version
    return (
        is_copy
        and is_simple(other_value)
        and base_and_offset(value.args[0])[0] is base_and_offset(other_value.args[0])[0]
    )


def _last_obstacle(g: Graph, store: Node) -> Node | None:
    writes = (each for each in g.memory if each.access.writes and precedes(each, store))
    return max(writes, key=lambda each: each.access.position, default=None)


def _runs(stores: dict[int, Node], size: int) -> Iterator[list[Node]]:
    for offset in sorted(stores):
        if offset - size not in stores:
            run = []
            while offset in stores:
                run.append(stores[offset])
                offset += size
            yield run


def _merge_first(g: Graph, run: Sequence[Node]) -> int:
    """Merge as many as one store can take, from the first on, and say how many that was."""
    values, bits = [each.args[0] for each in run], run[0].value
    is_copy = values[0].op in LOADS
    if is_copy:
        start = base_and_offset(values[0].args[0])[1]
        in_step = [base_and_offset(each.args[0])[1] == start + index * bits // 8 for index, each in enumerate(values)]
        values = values[: [*in_step, False].index(False)]
    for count in range(len(values), 1, -1):
        if not (type_ := _merged_type(g, values[:count], bits)) or not (access := joined(g, run[:count])):
            continue
        if not all(g.target.is_access_fast(type_.bits, each.align) for each in (run[0], values[0]) if each.accesses):
            continue
        g.order = run[0].order
        if not is_copy:
            value = g.constant(
                type_, sum((each.value & mask(bits)) << bits * at for at, each in enumerate(values[:count]))
            )
        elif (read := joined(g, values[:count])) and max(
            each.access.position for each in values[:count]
        ) < access.position:
            g.order = values[0].order
            value = g.load("load", type_, values[0].args[0], read)
            g.order = run[0].order
        else:
            continue
        merged = g.store(value, run[0].args[1], access)
        for each in run[:count]:
            g.replace(each, merged)
        return count
    return 1


def _merged_type(g: Graph, values: Sequence[Node], bits: int) -> ValueType | None:
    total = len(values) * bits
    if total in (16, 32, 64):
        return TYPES[total if g.early else g.target.legal_width[total]]
    vector = TYPES[bits].times(len(values))
    is_cheap = values[0].op in LOADS or g.target.is_vector_constant_cheap(
        not any(each.value for each in values), len(values)
    )
    return vector if g.target.is_type_legal(vector) and is_cheap and g.target.allows_implicit_float else None


def joined(g: Graph, nodes: Sequence[Node]) -> MemOperand | None:
    """One access in the place of all these: that of the last store, or of the first load. Nothing may be in the way."""
    own = [each.access for each in nodes]
    first, last = min(each.position for each in own), max(each.position for each in own)
    for other in g.memory:
        if other not in nodes and first <= other.access.position <= last:
            goal = last if own[0].writes else first
            passed = (each for each in own if (each.position < other.access.position) != (goal < other.access.position))
            if any(conflict(each, other.access) for each in passed):
                return None
    tag = own[0].tag if all(each.tag == own[0].tag for each in own) else None
    position = last if own[0].writes else first
    version = position if own[0].writes else max(each.version for each in own)
    return own[0]._replace(bits=sum(each.bits for each in own), tag=tag, position=position, version=version)
