"""Conditional branches."""

from __future__ import annotations

from iseldiff.model.selection.combines.comparisons import simplify_comparison
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.rules import rules


def _with_simpler_test(g: Graph, branch: Node) -> Node | None:
    left, right, label, chain = branch.args
    simpler = simplify_comparison(g, branch.value, left, right)
    if isinstance(simpler, Node) and simpler.op == "setcc":
        return g.op("br_cc", *simpler.args, label, chain, value=simpler.value)
    return None


RULES = rules(
    """
[DAGCombiner::visitBRCOND] A branch on poison may go either way, and so needs no freeze.
branch-on-frozen:   (brcond (freeze! c) to chain) => (brcond c to chain)
branch-on-frozen-operand: (brcond c=(setcc[cc]! (freeze! x) k=#_k) to chain)
                    => (brcond (setcc[cc]:{c.bits} x k) to chain)
branch-takes-comparison: (brcond (setcc[cc] x y) to chain) if target.has_select_cc and x.bits in target.legal_widths
                    => (br_cc[cc] x y to chain)

[DAGCombiner::rebuildSetCC] A branch would rather have a comparison than the logic that one has become.
branch-on-low-bit:  (brcond c=(trunc! (lshr! bit=(and _ #m) #s)) to chain) if m == 1 << s
                    => (brcond (setcc[ne]:{c.bits} bit 0) to chain)
branch-on-same:     (brcond (xor:1! (xor! x y) 1) to chain) => (brcond (setcc[eq]:1 x y) to chain)
branch-on-neither:  (brcond (xor:1! (op=and|or! x=(setcc!) y) 1) to chain)
                    => (brcond {g.op('or' if op == 'and' else 'and', g.op('xor', x, 1), g.op('xor', y, 1))} to chain)
branch-on-difference: (brcond (xor:1! x y) to chain) if not {x.op, y.op} & {'setcc', 'fsetcc', 'overflowed'}
                    and x.op not in ('and', 'or') => (brcond (setcc[ne]:1 x y) to chain)

[DAGCombiner::visitBR_CC] The comparison inside simplifies as one of its own would.
branch-comparison:  (br_cc _ _ _ _) => {with_simpler_test(g, n)}
""",
    _with_simpler_test,
)
