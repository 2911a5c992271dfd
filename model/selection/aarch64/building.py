"""Vectors that are put together lane by lane: `AArch64TargetLowering::LowerBUILD_VECTOR`."""

from __future__ import annotations

from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node


def by_insertion(g: Graph, node: Node) -> Node:
    """One value goes into all lanes, or into the lowest. The lanes that differ follow one at a time."""
    defined = [each for each in node.args if each.op != "undef"]
    constants = [each for each in defined if each.op in ("const", "fconst")]
    others = sum(each is not defined[0] for each in defined)
    if defined == [node.args[0]]:
        return g.node("scalar_to_vector", node.type, defined[0])
    if not others or len(constants) <= others < len(defined) // 2:
        return _inserted(g, g.node("splat", node.type, defined[0]), node, defined[0])
    if len(set(constants)) == 1:
        return _inserted(g, g.node("splat", node.type, constants[0]), node, constants[0])
    half = node.type.lanes // 2
    if (
        node.bits == 128
        and half > 1
        and len(defined) == 2 * half
        and len({*defined[:half]}) == len({*defined[half:]}) == 1
    ):
        return g.node("concat", node.type, *(g.node("splat", node.type.times(half), defined[at]) for at in (0, half)))
    first = node.args[0]
    start = g.node("undef", node.type) if first.op == "undef" else g.node("scalar_to_vector", node.type, first)
    return _inserted(g, start, node)


def _inserted(g: Graph, vector: Node, built: Node, everywhere: Node | None = None) -> Node:
    for lane, scalar in enumerate(built.args):
        if scalar.op != "undef" and scalar is not everywhere and (lane or everywhere):
            vector = g.op("insert_element", vector, scalar, value=lane)
    return vector
