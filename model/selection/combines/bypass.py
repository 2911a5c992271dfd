"""`SimplifyMultipleUseDemandedBits`: look through a node that does nothing to the bits that matter."""

from __future__ import annotations

from iseldiff.model.selection.dag.analysis import known, sign_bits
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.rules.numbers import trailing_zeros
from iseldiff.model.selection.rules.vocabulary import is_sign_extended


def bypass(node: Node, demanded: int) -> Node:
    """An operand that agrees with the node on the demanded bits. This also serves for a node with other users."""
    op = node.op
    if not demanded:
        return node
    if op in ("and", "or", "xor"):
        left, right = node.args
        a, b = known(left), known(right)
        if not demanded & ~(a.zeros | b.ones if op == "and" else b.zeros | a.ones if op == "or" else b.zeros):
            return left
        if not demanded & ~(b.zeros | a.ones if op == "and" else a.zeros | b.ones if op == "or" else a.zeros):
            return right
    elif op == "sext_inreg":
        if not demanded >> node.value or is_sign_extended(node.args[0], node.value):
            return node.args[0]
    elif op in ("shl", "lshr") and copies_sign_bits(node, demanded):
        return node.args[0]
    return node


def copies_sign_bits(shift: Node, demanded: int) -> bool:
    """Whether every demanded bit is a copy of the sign, both before and after the shift."""
    source, count = shift.args
    greatest, lowest = known(count).maximum, trailing_zeros(demanded)
    if shift.op == "shl":
        return greatest <= lowest and sign_bits(source) >= shift.bits - lowest + greatest
    return demanded.bit_length() + greatest <= shift.bits and sign_bits(source) >= shift.bits - lowest
