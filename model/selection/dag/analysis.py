"""Known bits and sign bits of DAG nodes, worked out on demand and kept on the node."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from iseldiff.model.known_bits import KnownBits
from iseldiff.model.known_bits import sign_bits as signs
from iseldiff.model.known_bits.analysis import TRANSFERS
from iseldiff.model.selection.dag.node import Node


def known(node: Node) -> KnownBits:
    if node.known is None:
        transfer = _KNOWN.get(node.op)
        node.known = transfer(node, *node.args) if transfer else _unknown(node.bits)
    return node.known


def sign_bits(node: Node) -> int:
    if not node.sign_bits:
        transfer = _SIGN_BITS.get(node.op)
        node.sign_bits = max(transfer(node, *node.args) if transfer else 1, known(node).sign_bits)
    return node.sign_bits


@cache
def _unknown(bits: int, low_bits: int = 0) -> KnownBits:
    """Nothing is known of the value, or only that it fits in `low_bits`."""
    return KnownBits(low_bits or bits).zext(bits)


def _aligned(align: int) -> KnownBits:
    return KnownBits(64, align - 1)


def _as_in_ir(op: str, switched: bool = False) -> Callable[..., KnownBits]:
    """`switched` operations have a further operand in the IR."""
    transfer = TRANSFERS[op]
    return lambda n, *args: transfer(*map(known, args), *[KnownBits(1)] * switched)


def _scanned(node: Node, kept: Node) -> KnownBits:
    position = _unknown(node.bits, (node.bits - 1).bit_length())
    return position.either(known(kept))


def _rotated(node: Node, source: Node, count: Node) -> KnownBits:
    if not known(count).is_constant:
        return _unknown(node.bits)
    return known(source).rotate_left((known(count).ones if node.op == "rotl" else -known(count).ones) % node.bits)


_KNOWN: dict[str, Callable[..., KnownBits]] = {
    "const": lambda n: KnownBits.constant(n.bits, n.value),
    "and": lambda n, a, b: known(a) & known(b),
    "or": lambda n, a, b: known(a) | known(b),
    "xor": lambda n, a, b: known(a) ^ known(b),
    "add": lambda n, a, b: known(a) + known(b),
    "sub": lambda n, a, b: known(a) - known(b),
    "mul": lambda n, a, b: known(a).square() if a is b else known(a) * known(b),
    "shl": lambda n, a, b: known(a).shl(known(b)),
    "lshr": lambda n, a, b: known(a).lshr(known(b)),
    "ashr": lambda n, a, b: known(a).ashr(known(b)),
    "rotl": _rotated,
    "rotr": _rotated,
    "zext": lambda n, a: known(a).zext(n.bits),
    "sext": lambda n, a: known(a).sext(n.bits),
    "anyext": lambda n, a: known(a).anyext(n.bits),
    "trunc": lambda n, a: known(a).trunc(n.bits),
    "sext_inreg": lambda n, a: known(a).trunc(n.value).sext(n.bits),
    "assert_zext": lambda n, a: known(a).trunc(n.value).zext(n.bits),
    "zload": lambda n, address: _unknown(n.bits, n.value),
    "setcc": lambda n, a, b: _unknown(n.bits, 1),
    "select": lambda n, condition, a, b: known(a).either(known(b)),
    "select_cc": lambda n, left, right, a, b: known(a).either(known(b)),
    "set": lambda n, flags: _unknown(n.bits, 1),
    "cmov": lambda n, a, b, flags: known(a).either(known(b)),
    **{op: _as_in_ir(op) for op in ("udiv", "urem", "smin", "smax", "umin", "umax", "ctpop", "bswap", "bitreverse")},
    **{op: _as_in_ir(op[:4], switched=True) for op in ("ctlz", "cttz", "ctlz_zero_undef", "cttz_zero_undef")},
    "abs": _as_in_ir("abs", switched=True),
    "usub.sat": lambda n, a, b: _unknown(n.bits, max(known(a).maximum.bit_length(), 1)),
    "fsetcc": lambda n, a, b: _unknown(n.bits, 1),
    "overflowed": lambda n, operation: _unknown(n.bits, 1),
    "pair": lambda n, low, high: (
        known(low).zext(n.bits) | known(high).zext(n.bits).shl(KnownBits.constant(8, low.bits))
    ),
    "frame_index": lambda n: _aligned(n.value.align),
    "assert_bool": lambda n, a: KnownBits(n.bits, 0xFE),
    "bsr": lambda n, kept, x: _scanned(n, kept),
    "bsf": lambda n, kept, x: _scanned(n, kept),
    "lea_mul": lambda n, a: known(a) * KnownBits.constant(n.bits, n.value),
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
    **dict.fromkeys(("cmov", "smin", "smax", "umin", "umax"), _bitwise),
    "srem": lambda n, a, b: sign_bits(a),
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
