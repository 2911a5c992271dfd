"""Put the selected instructions in order: that of the source, as far as memory and the one flags register allow.

As in `ScheduleDAGRRList`, the schedule is built from the end. The flags are live from a reader back to their producer,
and nothing else that writes them may stand between. Where no order achieves that, the producer is cloned for the later
readers. One that reads flags itself is glued to their producer and cannot be, so its flags are saved and restored.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import permutations
from typing import NamedTuple

from iseldiff.model.selection.dag.chains import chain
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Declined, Node
from iseldiff.model.selection.emit.opcodes import OpcodeTable

_PSEUDOS = frozenset(
    ("COPY", "COPY_TO_REG", "COPY_TO_REGCLASS", "EXTRACT_SUBREG", "INSERT_SUBREG", "SUBREG_TO_REG", "TOKEN_FACTOR")
)
_UNSCHEDULED = frozenset(("copy_from_reg", "IMPLICIT_DEF"))  # the emitter makes these where it needs them
_RIGHT_BEFORE_ITS_USER = 1 << 30  # the order of constants, which have no place in the source


class NodeOrder(NamedTuple):
    nodes: list[Node]  # a cloned node stands here once for each copy
    cloned: set[Node]
    saved: list[Node]  # these too stand again where their flags are needed again, but are not repeated


def schedule(g: Graph, opcodes: OpcodeTable, clusters: Iterable[list[Node]] = ()) -> NodeOrder:
    scheduler = _Scheduler(g, opcodes)
    for cluster in clusters:
        scheduler.glue(cluster)
    while not (found := scheduler.attempt()):
        pass
    return found


class _Scheduler:
    def __init__(self, g: Graph, opcodes: OpcodeTable) -> None:
        self.root = g.root
        self.inputs: dict[Node, list[Node]] = {}
        self.flags_from: dict[Node, Node] = {}
        self.user_counts: dict[Node, int] = {g.root: 0}
        found = [g.root]
        for node in found:
            own = self.inputs[node] = []
            for arg in (*node.args, *chain(g, node)) if node.accesses else node.args:
                if arg.op == "FLAGS":
                    arg = self.flags_from[node] = arg.args[0]
                elif arg.op == "RESULT":
                    arg = arg.args[0]
                if arg.op not in _UNSCHEDULED:
                    own.append(arg)
                    if arg not in self.user_counts:
                        found.append(arg)
                    self.user_counts[arg] = self.user_counts.get(arg, 0) + 1
        in_question = found if self.flags_from else ()  # flags that nothing reads are in nobody's way
        self.setters = {node for node in in_question if node.op not in _PSEUDOS and opcodes[node.op].clobbers_flags}
        self.glued: dict[Node, list[Node]] = {}
        self._depths = dict.fromkeys(g.read_second, 1)

    def glue(self, cluster: list[Node]) -> None:
        """The last stands for all, unless one has to wait for another."""
        *others, last = cluster
        if any(self._depends(one, other) for one, other in permutations(cluster, 2)):
            return
        self.glued[last] = others[::-1]
        for other in others:
            self.inputs[last] += self.inputs.pop(other)
            self.user_counts[last] += self.user_counts.pop(other)
        for own in self.inputs.values():
            own[:] = [last if each in others else each for each in own]

    def attempt(self) -> NodeOrder | None:
        """A schedule, or None after adding to `inputs` an ordering that avoids a clone."""
        inputs, flags_from, waiting = self.inputs, self.flags_from, dict(self.user_counts)
        order: list[Node] = []
        cloned: set[Node] = set()
        saved: list[Node] = []
        ready = [self.root]
        live: Node | None = None
        last_reader = self.root
        while ready:
            free = [node for node in ready if self._spares(node, live)] if live else ready
            if not free:
                assert live
                if movable := next((node for node in ready if not self._depends(last_reader, node)), None):
                    inputs[movable].append(last_reader)
                    self.user_counts[last_reader] += 1
                    return None
                (saved.append if live in flags_from else cloned.add)(live)
                order.append(live)
                live = None
                continue
            node = free[0] if len(free) == 1 else self._latest(free)
            ready.remove(node)
            order.append(node)
            if node in self.glued:
                order += self.glued[node]
            if node is live:
                live = None
            if not live and node in flags_from:
                live, last_reader = flags_from[node], node
            for arg in inputs[node]:
                waiting[arg] -= 1
                if not waiting[arg]:
                    ready.append(arg)
        if any(waiting.values()):
            raise Declined("a cycle among memory operations")
        return NodeOrder(order[::-1], cloned, saved)

    def _spares(self, node: Node, live: Node) -> bool:
        return node is live or (node not in self.setters and self.flags_from.get(node, live) is live)

    def _latest(self, free: list[Node]) -> Node:
        """src_ls_rr_sort: the last in the source. `BURRSort` breaks a tie, or else the first to be ready wins."""
        orders = [node.order or _RIGHT_BEFORE_ITS_USER for node in free]
        latest = max(orders)
        if orders.count(latest) == 1:
            return free[orders.index(latest)]
        return min((node for node, order in zip(free, orders) if order == latest), key=self._rank)

    def _rank(self, node: Node) -> tuple[bool, int, int]:
        """A store ends a computation, and goes last only if nothing else can. Few operands, and a long way to them."""
        is_store = bool(node.accesses) and node.accesses[-1].writes
        return (True, len(set(node.args)), -self._depth(node)) if is_store else (False, 0, 0)

    def _depth(self, node: Node) -> int:
        if node not in self._depths:
            self._depths[node] = max(
                (self._depth(arg) + 1 for arg in (*node.args, *self.inputs.get(node, ()))), default=0
            )
        return self._depths[node]

    def _depends(self, node: Node, other: Node) -> bool:
        reached, stack = {node}, [node]
        while stack:
            for arg in self.inputs[stack.pop()]:
                if arg not in reached:
                    reached.add(arg)
                    stack.append(arg)
        return other in reached
