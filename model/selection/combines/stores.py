"""Stores: those that can go, shrink or merge, and loads that need not wait for them."""

from __future__ import annotations

from iseldiff.model.selection.combines.bypass import bypass
from iseldiff.model.selection.combines.bytewise import combine_stores
from iseldiff.model.selection.combines.demanded import simplify_low_bits
from iseldiff.model.selection.combines.store_merging import base_and_offset, merge_consecutive_stores
from iseldiff.model.selection.dag.chains import chain, last_write_before, precedes
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.rules import rules
from iseldiff.model.selection.rules.numbers import mask, trailing_zeros
from iseldiff.model.selection.rules.vocabulary import is_simple, reload, restore


def _is_same_place(first: Node, second: Node) -> bool:
    return first.args[-1] is second.args[-1] and is_simple(first) and is_simple(second)


def follows_directly(g: Graph, store: Node, load: Node) -> bool:
    """Whether the store is to where the load is from, and nothing else may have written there between the two."""
    between = (each for each in chain(g, store) if each.access.writes and each.access.position > load.access.position)
    return store.args[1] is load.args[0] and store.value == load.value and not any(between)


def _stored_value(g: Graph, load: Node) -> Node | None:
    store = last_write_before(g, load)
    if not store or store.op != "store" or not _is_same_place(load, store) or load.value > store.value:
        return None
    value = store.args[0]
    if value.type is load.type and load.op == "load" and store.value == load.value:
        return value
    if not (value.type.is_integer and load.type.is_integer and g.early):
        return None
    extension = {"zload": "zext", "sload": "sext"}.get(load.op, "anyext")
    return g.node(extension, load.type, g.node("trunc", load.value, value))


def _is_overwritten(g: Graph, store: Node) -> bool:
    later = [each for each in g.memory if precedes(store, each)]
    first = min(later, key=lambda each: each.access.position, default=None)
    if first and first.op == "lifetime":
        return (
            first.value == "END"
            and store.access.place is not None
            and first.access.place is not None
            and store.access.place.object == first.access.place.object
            and is_simple(store)
        )
    if not first or first.op != "store" or not (is_simple(store) and is_simple(first)):
        return False
    (base, start), (other, other_start) = (base_and_offset(each.args[1]) for each in (store, first))
    return base is other and 0 <= 8 * (start - other_start) <= first.value - store.value


def _change_fewer_bytes(g: Graph, store: Node, logic: Node, load: Node) -> Node | None:
    number = logic.args[1].value
    if not (changed := number ^ mask(logic.bits) if logic.op == "and" else number):
        return None
    for bits in g.target.legal_widths:
        is_allowed = bits < logic.bits and g.target.is_narrowing_profitable and (logic.bits, bits) != (32, 16)
        low = max(-(-(changed.bit_length() - bits) // 8) * 8, 0)
        if is_allowed and low <= trailing_zeros(changed):
            part = g.op(logic.op, reload(g, load, "load", bits, bits, low), number >> low)
            return restore(g, store, part, bits, low)
    return None


RULES = rules(
    """
[DAGCombiner::ForwardStoreValueToDirectLoad] Memory holds what was last stored there.
load-of-stored:     (load|zload|sload|anyload _) if n.access.version => {stored_value(g, n)}

[DAGCombiner::visitSTORE, visitLIFETIME_END] A store that changes nothing, or that nothing reads, can go.
store-undefined:    (store (undef) _) if is_simple(n) => (token_factor)
store-unchanged:    (store x=(load _) _) if is_simple(n) and is_simple(x) and follows_directly(g, n, x)
                    => (token_factor)
store-overwritten:  (store _ _) if is_overwritten(g, n) => (token_factor)

[DAGCombiner::visitSTORE, replaceStoreOfFPConstant] Memory has no type, and takes only the low bits of a register.
store-before-bitcast: (store (bitcast x) _) if target.is_type_legal(x.type) and n.value == x.bits => {restore(g, n, x)}
store-float-constant: (store (fconst[bits]) _) => {restore(g, n, g.constant(n.value, bits))}
store-before-extension: (store[m] (zext|sext|anyext x) _) if x.bits == m and m in target.legal_widths
                    => {restore(g, n, x)}
store-low-bits:     (store[m] x:int _) if m < x.bits => {simplify_low_bits(g, n, m)}
store-bypasses:     (store[m] x:int _) if m < x.bits and (y := bypass(x, mask(m))) is not x => {restore(g, n, y)}
store-low-constant: (store[m] x=#c _) if c >> m => {restore(g, n, g.constant(x.type, c & mask(m)))}
store-truncates:    (store[m] (trunc! x) _) if x.bits in target.legal_widths
                    and (m == 1 or target.has_truncating_stores and m in (8, 16, 32))
                    => {restore(g, n, x)}

[DAGCombiner::mergeConsecutiveStores] Neighbouring constants, or copies of neighbours, make one wider store.
stores-merge:       (store (const|vconst|load|zload|sload|anyload) _) if not late => {merge_consecutive_stores(g, n)}

[DAGCombiner::mergeTruncStores] To store each byte of a value is to store the value, perhaps with its bytes swapped.
bytes-into-one-store: (store[8|16|32] (trunc _) _) if not late => {combine_stores(g, n)}

[DAGCombiner::ReduceLoadOpStoreWidth] Bytes that a mask leaves as they are need be neither read nor written.
store-changed-bytes: (store[m] logic=(and|or|xor! load=(load! _) #_c) _)
                    if m == logic.bits and is_simple(n) and is_simple(load) and follows_directly(g, n, load)
                    => {change_fewer_bytes(g, n, logic, load)}
""",
    _change_fewer_bytes,
    _is_overwritten,
    _stored_value,
    bypass,
    combine_stores,
    follows_directly,
    merge_consecutive_stores,
    simplify_low_bits,
)
