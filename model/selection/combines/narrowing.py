"""The steps that `demanded.py` takes at one node: plainer operands, a shorter constant, a narrower type."""

from __future__ import annotations

from iseldiff.model.selection.combines.bypass import bypass
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.rules.numbers import mask


def bypass_source(g: Graph, node: Node, source_bits: int) -> Node | None:
    source = bypass(node.args[0], source_bits)
    return None if source is node.args[0] else g.node(node.op, node.bits, source, *node.args[1:])


def bypass_both(g: Graph, node: Node, left_bits: int, right_bits: int) -> Node | None:
    if right_bits.bit_count() == node.bits:
        return None
    args = bypass(node.args[0], left_bits), bypass(node.args[1], right_bits)
    return None if args == node.args else g.node(node.op, node.bits, *args)


def shrink_constant(g: Graph, node: Node, demanded: int) -> Node | None:
    """Clear the bits of a bitwise constant that do not matter, unless the target has a better use for them."""
    left, right = node.args
    if right.op != "const" or not demanded:
        return None
    chosen = g.target.shrink_demanded_constant(node, demanded)
    if chosen is not None and g.target.shrinks_constants_last:
        if g.late and chosen not in (0, mask(node.bits)):
            return g.op("settled", left, value=(node.op, chosen))
        if not g.late:
            g.unsettle()
            chosen = None
    if chosen is not None:
        return None if chosen == right.value else g.op(node.op, left, chosen)
    if right.value & ~demanded and not (node.op == "xor" and not demanded & ~right.value):
        return g.node(node.op, node.bits, left, right.value & demanded)
    return None


def in_32_bits(g: Graph, node: Node, demanded: int) -> Node | None:
    if node.bits == 64 and not demanded >> 32 and len(node.users) == 1:
        return g.node("anyext", 64, g.node(node.op, 32, *[g.node("trunc", 32, arg) for arg in node.args]))
    return None


def may_narrow(g: Graph, node: Node, bits: int) -> bool:
    """Only the extension from 32 to 64 bits is free."""
    return node.bits == 64 and bits <= 32 and g.target.is_narrowing_profitable


def narrow_shift(g: Graph, extension: str, node: Node) -> Node:
    """The zero extension of a left shift is only made if no set bit leaves the low half."""
    promises = ("nuw",) if (extension, node.op) == ("zext", "shl") else ()
    source = g.node("trunc", 32, node.args[0])
    return g.node(extension, 64, g.node(node.op, 32, source, node.args[1], promises=promises))


def shift_by(g: Graph, source: Node, leftwards: int) -> Node:
    return g.node("shl" if leftwards > 0 else "lshr", source.bits, source, abs(leftwards))
