"""The order in which the rules are applied."""

from __future__ import annotations

from operator import attrgetter

from iseldiff.model.selection.graph import Declined, Graph, Node
from iseldiff.model.selection.matcher import RuleSet
from iseldiff.model.selection.promotion import promote

MAX_CHANGES_PER_NODE = 100

_RULE = attrgetter("rule")


def legalize_and_combine(g: Graph) -> None:
    backend = g.backend
    _rewrite(g, backend.combines)
    g.early = False
    if promote(g):
        _rewrite(g, backend.combines)
    g.late = True
    g.renumber()
    if not backend.lowering.roots.isdisjoint([node.op for node in g.nodes()]):
        _rewrite(g, backend.lowering)
    _rewrite(g, backend.late_combines)


def _rewrite(g: Graph, rules: RuleSet) -> None:
    """Apply rules until none fits: users before their operands, and at once again around each change."""
    worklist = g.worklist = dict.fromkeys(g.nodes())
    patience = MAX_CHANGES_PER_NODE * len(worklist)
    visited: set[Node] = set()
    start, roots = g.version, rules.roots
    while worklist:
        node = worklist.popitem()[0]
        if not node.serial or not node.args:
            continue
        version = g.version
        if version != start:  # a new node gets its turn when a user of it does
            visited.add(node)
            for arg in node.args:
                if arg.serial > start and arg.args and arg not in visited:
                    worklist[arg] = None
        if node.op not in roots:
            continue
        g.order = node.order
        result = rules[node.op](node, g)
        if result is not None and result is not True:
            g.replace(node, result if isinstance(result, Node) else g.constant(node.bits, result))
        if g.version != version:
            g.prune()
            patience -= 1
            if not patience:
                raise Declined("combines do not settle")


def select(g: Graph) -> None:
    """Replace each node by machine instructions once all its users are, so that a user may absorb it first."""
    rules = g.backend.selection
    g.root.rule = "return"
    worklist = g.worklist = dict.fromkeys(g.root.args)
    seen: set[Node] = set()
    while worklist:
        node = worklist.popitem()[0]
        if not node.serial or node.op == "arg" or node in seen:
            continue
        if node.rule:
            seen.add(node)
            for arg in node.args:
                worklist[arg] = None
        elif all(map(_RULE, node.users)):
            g.order = node.order if node.args else 0
            result = rules[node.op](node, g)
            if result is None:
                raise Declined(f"no rule selects {node.op}")
            result.stray_use |= node.stray_use
            g.replace(node, result)
            g.prune()
