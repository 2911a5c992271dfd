"""The order of memory operations.

LLVM threads a chain through loads, stores and calls, and `DAGCombiner::FindBetterChain` then loosens it wherever alias
analysis allows. Here the loosest chain is read off the nodes' accesses when it is needed, so no rule has to keep it.
"""

from __future__ import annotations

from collections.abc import Iterable

from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.memory import conflict
from iseldiff.model.selection.dag.node import Node


def precedes(first: Node, second: Node) -> bool:
    for a in first.accesses:
        for b in second.accesses:
            if a.position < b.position and conflict(a, b):
                return True
    return False


def chain(g: Graph, node: Node) -> list[Node]:
    """The nodes that must be done before this one, though it uses nothing of theirs."""
    if not node.accesses:
        return []
    earlier = [other for other in g.memory if other is not node and precedes(other, node)]
    return sorted(earlier, key=lambda each: (each.access.position, each.access.turn))


def reaches(g: Graph, starts: Iterable[Node], goals: Iterable[Node], avoided: Iterable[Node] = ()) -> bool:
    """Whether one of `starts` is one of `goals` or must come after one, other than by way of `avoided`."""
    wanted, stack = set(goals), list(starts)
    seen = {*stack, *avoided}
    while stack:
        node = stack.pop()
        if node in wanted:
            return True
        for earlier in (*node.args, *chain(g, node)):
            if earlier not in seen:
                seen.add(earlier)
                stack.append(earlier)
    return False


def is_legal_to_fold(g: Graph, load: Node, root: Node) -> bool:
    """Whether the two can be one instruction: nothing has to come after the load and before the root."""
    followers = [other for other in g.memory if other is not root and precedes(load, other)]
    return not followers or not reaches(g, [root], followers, [load])


def last_write_before(g: Graph, node: Node) -> Node | None:
    """Of those that may touch the same memory."""
    writes = (other for other in g.memory if other.access.writes and precedes(other, node))
    return max(writes, key=lambda each: each.access.position, default=None)
