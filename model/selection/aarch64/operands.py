"""Operands that do some work of their own: shifted and extended registers."""

from __future__ import annotations

from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node, Operands
from iseldiff.model.selection.rules.numbers import is_run, mask, trailing_zeros
from iseldiff.model.selection.rules.vocabulary import constant_count

SHIFT_CODES = {"shl": 0, "lshr": 1 << 6, "ashr": 2 << 6, "rotr": 3 << 6}
_EXTEND_CODES = {8: 0, 16: 1, 32: 2}
_SIGNED = 4


def shifted(g: Graph, node: Node, may_rotate: bool = False) -> Operands | None:
    if len(node.users) != 1:
        return None
    if count := constant_count(node, "shl", "lshr", "ashr", "rotr" if may_rotate else ""):
        return node.args[0], SHIFT_CODES[node.op] | count
    if node.op == "and" and node.args[1].op == "const" and len(node.args[0].users) == 1:
        return _masked_shift(g, node.args[0], node.args[1].value)
    return None


def _masked_shift(g: Graph, shift: Node, number: int) -> Operands | None:
    """A mask that only clears low bits is a shift right and back again, and the way back is free."""
    count, bits = constant_count(shift, "shl", "lshr", "ashr"), shift.bits
    if not count or not is_run(number):
        return None
    low, reaches_top = trailing_zeros(number), number.bit_length() == bits
    if shift.op == "shl":
        right = low - count
        fits = right > 0 and reaches_top
    else:
        right = low + count
        fits = low > 0 and right < bits and (reaches_top if shift.op == "ashr" else number.bit_length() + count >= bits)
    return (
        (g.node("sbfm" if shift.op == "ashr" else "ubfm", bits, shift.args[0], value=(right, bits - 1)), low)
        if fits
        else None
    )


def extension_of(node: Node) -> tuple[bool, int] | None:
    """Whether the node extends by sign, and from how many bits."""
    if node.op in ("zext", "sext", "anyext"):
        if node.args[0].op == "indexed_load":  # to LLVM, the load and this extension are one node
            return None
        return node.op == "sext", node.args[0].bits
    if node.op == "sext_inreg" and node.value in _EXTEND_CODES:
        return True, node.value
    if node.op == "and" and node.args[1].op == "const":
        return next(((False, bits) for bits in _EXTEND_CODES if node.args[1].value == mask(bits)), None)
    return None


def extended(g: Graph, node: Node) -> Operands | None:
    count = constant_count(node, "shl")
    inner = node.args[0] if count else node
    if count > 4 or not (extension := extension_of(inner)):
        return None
    (by_sign, bits), source = extension, inner.args[0]
    if not count and not by_sign and source.bits == bits == 32 and _is_real_instruction(source):
        return None  # the extension costs nothing as it is
    if len(node.users) != 1:
        source.stray_use |= source.bits == 64  # LLVM takes the low half first, and only then finds that it does not pay
        return None
    return low_half(g, source), (by_sign * _SIGNED + _EXTEND_CODES[bits]) << 3 | count


def _is_real_instruction(node: Node) -> bool:
    return node.op not in ("copy_from_reg", "trunc", "assert_zext", "assert_sext", "freeze")


def low_half(g: Graph, node: Node) -> Node:
    return node if node.bits == 32 else g.node("low_half", 32, node)
