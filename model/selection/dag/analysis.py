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


def known_within(node: Node, levels: int) -> KnownBits:
    """What is known from so many levels of nodes, since LLVM looks no further."""

    def cut(part: Node, left: int) -> Node:
        if part.op == "const" or (left and part.op not in _KNOWN):
            return part
        args = tuple([cut(arg, left - 1) for arg in part.args]) if left else ()
        if left and args == part.args:
            return part
        copy = Node(part.op if left else "undef", part.type, args, part.value)
        copy.promises = part.promises
        return copy

    return known(cut(node, levels))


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
    return position if kept.op == "undef" else position.either(known(kept))


def _rotated(node: Node, source: Node, count: Node) -> KnownBits:
    if not known(count).is_constant:
        return _unknown(node.bits)
    return known(source).rotate_left((known(count).ones if node.op == "rotl" else -known(count).ones) % node.bits)


def _at_most(bits: int, number: int) -> KnownBits:
    return KnownBits(bits, (1 << bits) - (1 << number.bit_length()))


def _both(first: KnownBits, second: KnownBits) -> KnownBits:
    """They contradict each other only about poison, which may as well be zero."""
    zeros, ones = first.zeros | second.zeros, first.ones | second.ones
    return KnownBits.constant(first.width, 0) if zeros & ones else KnownBits(first.width, zeros, ones)


def _with_sign(bits: KnownBits, is_negative: bool) -> KnownBits:
    sign = 1 << (bits.width - 1)
    return _both(bits, KnownBits(bits.width, sign * (not is_negative), sign * is_negative))


def signed_range(node: Node) -> tuple[int, int]:
    bits, sign = known(node), 1 << (node.bits - 1)
    return (bits.ones & sign - 1) - (bits.maximum & sign), (bits.maximum & sign - 1) - (bits.ones & sign)


def _sum(node: Node, wrapped: KnownBits) -> KnownBits:
    """One that promises not to wrap lies between the sums of its operands' bounds."""
    if not node.promises:
        return wrapped
    left, right = node.args
    if "nuw" in node.promises and node.op == "sub":
        wrapped = _both(wrapped, _at_most(node.bits, max(known(left).maximum - known(right).ones, 0)))
    elif "nuw" in node.promises:
        gap = _at_most(node.bits, max(wrapped.mask - known(left).ones - known(right).ones, 0))
        wrapped = _both(wrapped, KnownBits(node.bits, 0, gap.zeros))
    if "nsw" in node.promises:
        (a, b), (c, d) = signed_range(left), signed_range(right)
        least, greatest = (a + c, b + d) if node.op == "add" else (a - d, b - c)
        return _with_sign(wrapped, greatest < 0) if least >= 0 or greatest < 0 else wrapped
    return wrapped


def _product(node: Node, left: Node, right: Node) -> KnownBits:
    if left is not right:
        return known(left) * known(right)
    return _with_sign(known(left).square(), False) if "nsw" in node.promises else known(left).square()


def _shifted_left(node: Node, source: Node, count: Node) -> KnownBits:
    bits = known(source).shl(known(count))
    if "nsw" not in node.promises:
        return bits
    if known(source).is_nonnegative or ("nuw" in node.promises and known(count).ones):
        return _with_sign(bits, False)
    return _with_sign(bits, True) if known(source).is_negative else bits


def _funnelled(node: Node, high: Node, low: Node, count: Node) -> KnownBits:
    if count.op != "const" or not 0 < count.value < node.bits:
        return _unknown(node.bits)
    left = count.value if node.op == "fshl" else node.bits - count.value
    return known(high).shl(KnownBits.constant(8, left)) | known(low).lshr(KnownBits.constant(8, node.bits - left))


def _signed_remainder(node: Node, dividend: Node, divisor: Node) -> KnownBits:
    """It is no further from zero than the dividend, and keeps its bits below the divisor's lowest one."""
    own, others = known(dividend), known(divisor).maximum
    low = (others & -others) - 1 & own.mask
    high = _at_most(node.bits, own.maximum).zeros if own.is_nonnegative else 0
    return KnownBits(node.bits, own.zeros & low | high, own.ones & low)


def is_never_zero(node: Node, depth: int = 0) -> bool:
    """isKnownNeverZero"""
    if known(node).ones or depth == 6:
        return bool(known(node).ones)
    if node.op in ("or", "umax") or (node.op == "add" and "nuw" in node.promises):
        return any(is_never_zero(arg, depth + 1) for arg in node.args)
    if node.op in ("select", "umin", "smin", "smax"):
        return all(is_never_zero(arg, depth + 1) for arg in node.args[-2:])
    keeps_bits = node.op in ("shl", "lshr", "ashr", "udiv", "sdiv") and bool(node.promises)
    is_one_to_one = keeps_bits or node.op in ("zext", "sext", "rotl", "rotr", "bswap", "bitreverse", "ctpop", "abs")
    return is_one_to_one and is_never_zero(node.args[0], depth + 1)


_KNOWN: dict[str, Callable[..., KnownBits]] = {
    "const": lambda n: KnownBits.constant(n.bits, n.value),
    "and": lambda n, a, b: known(a) & known(b),
    "or": lambda n, a, b: known(a) | known(b),
    "xor": lambda n, a, b: known(a) ^ known(b),
    "and_flags": lambda n, a, b: known(a) & known(b),
    **dict.fromkeys(("add", "uaddo", "saddo"), lambda n, a, b: _sum(n, known(a) + known(b))),
    **dict.fromkeys(("sub", "usubo", "ssubo"), lambda n, a, b: _sum(n, known(a) - known(b))),
    "mul": _product,
    "mulhu": lambda n, a, b: _at_most(n.bits, known(a).maximum * known(b).maximum >> n.bits),
    "shl": _shifted_left,
    "fshl": _funnelled,
    "fshr": _funnelled,
    "srem": _signed_remainder,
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
    "abs": lambda n, a: _both(_as_in_ir("abs", True)(n, a), _unknown(n.bits, n.bits - sign_bits(a) + 1)),
    "usub.sat": lambda n, a, b: _at_most(n.bits, max(known(a).maximum - known(b).ones, 0)),
    "lane_signs": lambda n, a: _unknown(n.bits, a.type.lanes),
    "load_exclusive": lambda n, address: _unknown(n.bits, n.value.bits),
    "atomic_load": lambda n, address: _unknown(n.bits, n.value.bits),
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


def _clamped(node: Node, inner: Node, bound: Node) -> int:
    is_clamp = {node.op, inner.op} == {"smin", "smax"} and bound.op == inner.args[1].op == "const"
    return _bitwise(node, inner.args[1] if is_clamp else inner, bound)


_SIGN_BITS: dict[str, Callable[..., int]] = {
    "and": _bitwise,
    "or": _bitwise,
    "xor": _bitwise,
    **dict.fromkeys(("cmov", "umin", "umax"), _bitwise),
    **dict.fromkeys(("smin", "smax"), _clamped),
    "fmask": lambda n, a, b: n.bits,
    "bitcast": lambda n, a: n.bits if a.op == "fmask" and not n.type.lanes else 1,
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
