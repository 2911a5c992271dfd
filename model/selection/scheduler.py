"""Put the selected instructions in order: that of the source, as far as the one flags register allows.

The schedule is built from the end. The flags are live from a reader back to their producer, and nothing else that
writes them may stand between. Where no order achieves that, the producer is cloned for the later readers.
"""

from __future__ import annotations

from typing import NamedTuple

from iseldiff.model.selection.graph import Graph, Node

_PSEUDOS = frozenset(("ret", "EXTRACT_SUBREG", "INSERT_SUBREG", "SUBREG_TO_REG", "COPY"))
_UNSCHEDULED = frozenset(("arg", "IMPLICIT_DEF"))  # the emitter makes these where it needs them
_RIGHT_BEFORE_ITS_USER = 1 << 30  # the order of constants, which have no place in the source


class Schedule(NamedTuple):
    nodes: list[Node]  # a cloned node stands here once for each copy
    cloned: set[Node]


def schedule(g: Graph) -> Schedule:
    inputs: dict[Node, list[Node]] = {}
    flags_from: dict[Node, Node] = {}
    waiting: dict[Node, int] = {g.root: 0}
    found = [g.root]
    for node in found:
        own = inputs[node] = []
        for arg in node.args:
            if arg.op == "FLAGS":
                arg = flags_from[node] = arg.args[0]
            if arg in waiting:
                waiting[arg] += 1
                own.append(arg)
            elif arg.op not in _UNSCHEDULED:
                waiting[arg] = 1
                own.append(arg)
                found.append(arg)
    opcodes = g.backend.opcodes
    in_question = found if flags_from else ()  # flags that nothing reads are in nobody's way
    setters = {node for node in in_question if node.op not in _PSEUDOS and opcodes[node.op].sets_flags}
    while True:
        if result := _attempt(g.root, inputs, waiting, flags_from, setters):
            return result


def _attempt(
    root: Node,
    inputs: dict[Node, list[Node]],
    user_counts: dict[Node, int],
    flags_from: dict[Node, Node],
    setters: set[Node],
) -> Schedule | None:
    """A schedule, or None after adding to `inputs` an ordering that avoids a clone."""
    waiting = dict(user_counts)
    order: list[Node] = []
    cloned: set[Node] = set()
    ready = [root]
    live: Node | None = None
    last_reader = root
    while ready:
        free = ready
        if live:
            free = [
                node for node in ready if node is live or (node not in setters and flags_from.get(node, live) is live)
            ]
        if not free:
            assert live
            if movable := next((node for node in ready if not _depends(last_reader, node, inputs)), None):
                inputs[movable].append(last_reader)
                user_counts[last_reader] += 1
                return None
            cloned.add(live)
            order.append(live)
            live = flags_from.get(live)
            continue
        node = free[0] if len(free) == 1 else max(free, key=lambda each: each.order or _RIGHT_BEFORE_ITS_USER)
        ready.remove(node)
        order.append(node)
        if node is live:
            live = None
        if not live and node in flags_from:
            live, last_reader = flags_from[node], node
        for arg in inputs[node]:
            waiting[arg] -= 1
            if not waiting[arg]:
                ready.append(arg)
    return Schedule(order[::-1], cloned)


def _depends(node: Node, other: Node, inputs: dict[Node, list[Node]]) -> bool:
    reached, stack = {node}, [node]
    while stack:
        for arg in inputs[stack.pop()]:
            if arg not in reached:
                reached.add(arg)
                stack.append(arg)
    return other in reached
