"""Loads and stores that also move their pointer on."""

from __future__ import annotations

from typing import NamedTuple

from iseldiff.model.selection.dag.chains import reaches
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.kinds import LOADS
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.dag.target import AddressMode
from iseldiff.model.selection.dag.types import OTHER
from iseldiff.model.selection.rules import rules
from iseldiff.model.selection.rules.numbers import fits_signed, signed

_ACCESSES = (*LOADS, "store")


class Indexing(NamedTuple):
    op: str  # of the plain access
    mode: str  # pre or post
    offset: int


def _step(node: Node) -> int:
    """The constant that the node adds, or 0."""
    return signed(node.args[1].value, 64) if node.op == "add" and node.args[1].op == "const" else 0


def _absorbs(g: Graph, user: Node, total: Node) -> bool:
    """canFoldInAddressingMode"""
    mode = AddressMode(offset=_step(total), has_base=True, scale=int(not _step(total)))
    return user.op in _ACCESSES and user.args[-1] is total and g.target.is_legal_addressing_mode(mode, user.value)


def _index(g: Graph, access: Node, mode: str, total: Node) -> Node:
    """Replace the access, and the sum by the pointer that it leaves, which is given."""
    base, how = total.args[0], Indexing(access.op, mode, _step(total))
    if access.op == "store":
        value = indexed = g.access("indexed_store", OTHER, access.access, access.args[0], base, value=how)
    else:
        is_cleared = access.op in ("zload", "anyload") and access.bits == 64
        indexed = g.access("indexed_load", 32 if is_cleared else access.type, access.access, base, value=how)
        value = g.node("zext", 64, indexed) if is_cleared else indexed
    updated = g.op("updated", indexed)
    g.replace(total, updated)
    g.replace(access, value)
    return updated


def _pre_index(g: Graph, access: Node, total: Node) -> bool | None:
    """If the sum is also needed as a value, and not before the access."""
    base, step = total.args[0], _step(total)
    others = [user for user in total.users if user is not access]
    if base.op == "frame_index" or not fits_signed(step, 9) or all(_absorbs(g, user, total) for user in others):
        return None
    if any(map(_step, others)):  # which is about to add both constants to the base
        return None
    if reaches(g, [access], others) or (access.op == "store" and access.args[0] in (base, total)):
        return None
    siblings = [user for user in base.users if user is not total and not reaches(g, [access], [user])]
    updated = _index(g, access, "pre", total)
    if all(map(_step, siblings)):  # so that the old pointer need not be kept
        for each in siblings:
            if each.serial:
                g.replace(each, g.op("add", updated, _step(each) - step))
    return True


def _post_index(g: Graph, access: Node, base: Node) -> bool | None:
    """If no other access can absorb a sum on the same pointer, and no later one could move it instead."""
    totals = [user for user in reversed(base.users) if _step(user) and fits_signed(_step(user), 9)]
    if base.op == "frame_index" or not totals:
        return None
    for user in base.users:
        if user is not access and user.op in _ACCESSES and user.args[-1] is base and reaches(g, [user], [access]):
            return None
        if user.op == "add" and any(_absorbs(g, each, user) for each in user.users):
            return None
    total = next((each for each in totals if not reaches(g, [access], [each])), None)
    return bool(_index(g, access, "post", total)) if total else None


RULES = rules(
    """
[DAGCombiner::CombineToPreIndexedLoadStore, CombineToPostIndexedLoadStore] The access does the addition for nothing.
load-pre-indexed:   (load|zload|sload|anyload p=(add _ #_c)) if late and not one_use(p) => {pre_index(g, n, p)}
store-pre-indexed:  (store _ p=(add _ #_c)) if late and not one_use(p) => {pre_index(g, n, p)}
load-post-indexed:  (load|zload|sload|anyload p) if late and not one_use(p) => {post_index(g, n, p)}
store-post-indexed: (store _ p) if late and not one_use(p) => {post_index(g, n, p)}
""",
    _post_index,
    _pre_index,
)
