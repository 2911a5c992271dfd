"""The order in which the rules are applied to a block, which is that of `SelectionDAGISel::CodeGenAndEmitDAG`."""

from __future__ import annotations

from operator import attrgetter

from iseldiff.model.selection.backend import Backend
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Declined, Node
from iseldiff.model.selection.dag.target import WIDEST_INTEGER
from iseldiff.model.selection.dag.types import TYPES
from iseldiff.model.selection.legalize.promotion import promote
from iseldiff.model.selection.legalize.vectors import legalize_vectors
from iseldiff.model.selection.rules import RuleSet

MAX_CHANGES_PER_NODE = 100

_OP, _TYPE, _RULE, _LANES = map(attrgetter, ("op", "type", "rule", "lanes"))


def legalize_and_combine(g: Graph, backend: Backend) -> None:
    _rewrite(g, backend.combines)
    g.early = False
    if _legalize_types(g, backend):
        _rewrite(g, backend.combines)
    g.late = True
    g.renumber()
    _rewrite_if_any(g, backend.lowering)
    _rewrite(g, backend.late_combines)


def _legalize_types(g: Graph, backend: Backend) -> bool:
    """Whether any was not legal."""
    types = set(map(_TYPE, g.all_nodes()))
    if had_vectors := any(map(_LANES, types)) and legalize_vectors(g):
        types = set(map(_TYPE, g.all_nodes()))
    if not (illegal := [each for each in types if each.bits and not g.target.is_type_legal(each)]):
        return had_vectors
    _rewrite_if_any(g, backend.promotions)
    promote(g)
    if any(each.bits > 64 for each in illegal):
        _rewrite(g, backend.expansions, with_leaves=True)
        for node in g.nodes():
            if node.op != "pair" and any(each.type is TYPES[WIDEST_INTEGER] for each in (node, *node.args)):
                raise Declined(f"{node.op} of i128")
    return True


def _rewrite_if_any(g: Graph, rules: RuleSet) -> None:
    if not rules.by_root.keys().isdisjoint(map(_OP, g.all_nodes())):
        _rewrite(g, rules, with_leaves=True)


def _rewrite(g: Graph, rules: RuleSet, with_leaves: bool = False) -> None:
    """Apply rules until none fits: users before their operands, and at once again around each change."""
    worklist = g.worklist = dict.fromkeys(g.all_nodes() if with_leaves else g.nodes())
    patience = MAX_CHANGES_PER_NODE * len(worklist)
    visited: set[Node] = set()
    start, roots = g.version, rules.by_root
    while worklist:
        node = worklist.popitem()[0]
        if not node.serial:
            continue
        version = g.version
        if version != start:  # a new node gets its turn when a user of it does
            visited.add(node)
            for arg in node.args:
                if arg.serial > start and (arg.args or arg.op in roots) and arg not in visited:
                    worklist[arg] = None
        if node.op not in roots:
            continue
        g.order, g.subject = node.order, node
        result = rules[node.op](node, g)
        if result is not None and result is not True:
            g.replace(node, result if isinstance(result, Node) else g.constant(node.type, result))
        if g.version != version:
            g.prune()
            patience -= 1
            if not patience:
                raise Declined("combines do not settle")


def select(g: Graph, backend: Backend) -> None:
    """Replace each node by machine instructions once all its users are, so that a user may absorb it first."""
    rules = backend.selection
    g.handle.rule = "handle"
    worklist = g.worklist = {g.root: None}
    seen: set[Node] = set()
    while worklist:
        node = worklist.popitem()[0]
        if not node.serial or node in seen or (node.op == "copy_from_reg" and not node.args):
            continue
        if node.rule:
            seen.add(node)
            for arg in node.args:
                worklist[arg] = None
        elif all(map(_RULE, node.users)):
            g.order, g.subject = node.order if node.args or node.accesses or node.op == "symbol" else 0, node
            result = rules[node.op](node, g)
            if result is None:
                raise Declined(
                    f"no rule selects {node.op}{' of a vector' * any(a.type.lanes > 0 for a in (node, *node.args))}"
                )
            result.stray_use |= node.stray_use
            g.replace(node, result)
            g.prune()
