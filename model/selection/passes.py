"""The order in which the rules are applied."""

from __future__ import annotations

from iseldiff.model.selection.graph import Declined, Graph, Node
from iseldiff.model.selection.matcher import RuleSet
from iseldiff.model.selection.promotion import promote

MAX_VISITS_PER_NODE = 100


def legalize_and_combine(g: Graph) -> None:
    backend = g.backend
    _rewrite(g, backend.combines)
    g.early = False
    if promote(g):
        _rewrite(g, backend.combines)
    g.late = True
    g.renumber()
    _rewrite(g, backend.lowering)
    _rewrite(g, backend.combines, backend.lowering)


def _rewrite(g: Graph, rules: RuleSet, first: RuleSet | None = None) -> None:
    """Apply rules until none fits: users before their operands, and at once again around each change."""
    worklist = g.worklist = dict.fromkeys(g.nodes())
    visited: set[Node] = set()
    for _ in range(MAX_VISITS_PER_NODE * len(worklist) + 1):
        if not worklist:
            return
        node = worklist.popitem()[0]
        if not node.serial or not node.args:
            continue
        visited.add(node)
        for arg in node.args:
            if arg.args and arg not in visited:
                worklist[arg] = None
        g.order = node.order
        result = None if first is None else first[node.op](node, g)
        if result is None:
            result = rules[node.op](node, g)
        if result is not None and result is not True:
            g.replace(node, result if isinstance(result, Node) else g.constant(node.bits, result))
        g.prune()
    raise Declined("combines do not settle")


def select(g: Graph) -> None:
    """Replace each node by machine instructions once all its users are, so that a user may absorb it first."""
    rules = g.backend.selection
    g.root.rule = "return"
    worklist = g.worklist = dict.fromkeys(g.root.args)
    seen: set[Node] = set()
    while worklist:
        node = worklist.popitem()[0]
        if not node.serial or node.op == "arg":
            continue
        if node.rule:
            if node not in seen:
                seen.add(node)
                worklist.update(dict.fromkeys(node.args))
        elif all(user.rule for user in node.users):
            g.order = node.order if node.args else 0
            result = rules[node.op](node, g)
            if result is None:
                raise Declined(f"no rule selects {node.op}")
            result.stray_use |= node.stray_use
            g.replace(node, result)
            g.prune()
