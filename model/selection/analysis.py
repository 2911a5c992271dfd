"""Known bits and sign bits of DAG nodes, worked out on demand and kept on the node."""

from __future__ import annotations

from collections.abc import Callable

from iseldiff.model.known_bits import KnownBits
from iseldiff.model.known_bits import sign_bits as signs
from iseldiff.model.selection.graph import Node


def known(node: Node) -> KnownBits:
    bits = node.known
    if bits is None:
        transfer = _KNOWN.get(node.op)
        bits = node.known = transfer(node, *map(known, node.args)) if transfer else KnownBits(node.bits)
    return bits


def sign_bits(node: Node) -> int:
    if not node.sign_bits:
        transfer = _SIGN_BITS.get(node.op)
        node.sign_bits = max(transfer(node, *node.args) if transfer else 1, known(node).sign_bits)
    return node.sign_bits


def _zero_extended(node: Node, bits: int) -> KnownBits:
    return KnownBits(bits).zext(node.bits)


_KNOWN: dict[str, Callable[..., KnownBits]] = {
    "const": lambda n: KnownBits.constant(n.bits, n.value),
    "and": lambda n, a, b: a & b,
    "or": lambda n, a, b: a | b,
    "xor": lambda n, a, b: a ^ b,
    "add": lambda n, a, b: a + b,
    "sub": lambda n, a, b: a - b,
    "mul": lambda n, a, b: a.square() if n.args[0] is n.args[1] else a * b,
    "shl": lambda n, a, b: a.shl(b),
    "lshr": lambda n, a, b: a.lshr(b),
    "ashr": lambda n, a, b: a.ashr(b),
    "rotl": lambda n, a, b: a.rotate_left(b.ones % n.bits) if b.is_constant else KnownBits(n.bits),
    "rotr": lambda n, a, b: a.rotate_left(-b.ones % n.bits) if b.is_constant else KnownBits(n.bits),
    "zext": lambda n, a: a.zext(n.bits),
    "sext": lambda n, a: a.sext(n.bits),
    "anyext": lambda n, a: a.anyext(n.bits),
    "trunc": lambda n, a: a.trunc(n.bits),
    "sext_inreg": lambda n, a: a.trunc(n.value).sext(n.bits),
    "assert_zext": lambda n, a: _zero_extended(n, n.value),
    "zload": lambda n, address: _zero_extended(n, n.value),
    "setcc": lambda n, a, b: _zero_extended(n, 1),
    "select": lambda n, condition, a, b: a.either(b),
    "select_cc": lambda n, left, right, a, b: a.either(b),
    "set": lambda n, flags: _zero_extended(n, 1),
    "cmov": lambda n, a, b, flags: a.either(b),
    "lea_mul": lambda n, a: a * KnownBits.constant(n.bits, n.value),
}


def _bitwise(node: Node, left: Node, right: Node, *_: Node) -> int:
    return signs.bitwise(sign_bits(left), sign_bits(right))


def _add(node: Node, left: Node, right: Node) -> int:
    is_decrement = node.op == "add" and known(right).ones == known(right).mask
    is_negation = node.op == "sub" and known(left).maximum == 0
    if is_decrement or is_negation:
        operand = left if is_decrement else right
        if known(operand).maximum <= 1:
            return node.bits
        if known(operand).is_nonnegative:
            return sign_bits(operand)
    return signs.add(sign_bits(left), sign_bits(right))


_SIGN_BITS: dict[str, Callable[..., int]] = {
    "and": _bitwise,
    "or": _bitwise,
    "xor": _bitwise,
    "cmov": _bitwise,
    "add": _add,
    "sub": _add,
    "mul": lambda n, a, b: signs.mul(n.bits, sign_bits(a), sign_bits(b)),
    "shl": lambda n, a, b: signs.shl(sign_bits(a), known(b).maximum),
    "ashr": lambda n, a, b: signs.ashr(n.bits, sign_bits(a), known(b).ones),
    "sext": lambda n, a: signs.resize(a.bits, sign_bits(a), n.bits),
    "trunc": lambda n, a: signs.resize(a.bits, sign_bits(a), n.bits),
    "sext_inreg": lambda n, a: max(signs.resize(n.value, 1, n.bits), sign_bits(a)),
    "assert_sext": lambda n, a: signs.resize(n.value, 1, n.bits),
    "sload": lambda n, address: signs.resize(n.value, 1, n.bits),
    "select": lambda n, condition, a, b: _bitwise(n, a, b),
    "select_cc": lambda n, left, right, a, b: _bitwise(n, a, b),
    "borrow_mask": lambda n, flags: n.bits,
}
