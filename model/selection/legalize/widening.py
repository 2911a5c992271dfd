"""The operations that junk above a narrow value would disturb, done at a width that the target has."""

from __future__ import annotations

from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.rules import rules
from iseldiff.model.selection.rules.vocabulary import fits_unsigned, is_sign_extended, resize


def _promoted(g: Graph, node: Node) -> int:
    """The width that the node must move to, or 0 if it is as wide as a register, or two."""
    bits = g.target.legal_width[node.bits] if node.type.is_integer else node.bits
    return bits if bits != node.bits else 0


def _extended(g: Graph, op: str, bits: int, *nodes: Node) -> list[Node]:
    """By sign for an operation whose name begins with `s`."""
    return [g.node("sext" if op[0] == "s" else "zext", bits, each) for each in nodes]


def _is_sign_filled(node: Node, bits: int) -> bool:
    """Whether the register that it will be promoted to holds copies of its sign above it, and may not hold zeros."""
    if node.op != "trunc" or (source := node.args[0]).bits != bits:
        return False
    return is_sign_extended(source, node.bits) and not fits_unsigned(source, node.bits)


def _shift(g: Graph, op: str, value: Node, count: Node) -> Node:
    return g.op(op, value, resize(g, "zext", count, g.target.shift_count_bits))


def _modulo(g: Graph, count: Node, width: int, bits: int) -> Node:
    wide = g.op("urem", resize(g, "zext", count, max(bits, count.bits)), width)
    return wide if g.target.has_funnel_shifts else resize(g, "zext", wide, g.target.shift_count_bits)


def _exact(g: Graph, checked: Node, bits: int) -> Node:
    """Or else, for a product that may not fit, one that tells of its own overflow."""
    may_not_fit = "mul" in checked.op and bits < 2 * checked.bits
    return g.op(checked.op if may_not_fit else checked.op[1:4], *_extended(g, checked.op, bits, *checked.args))


def _lost_bits(g: Graph, user: Node, checked: Node, bits: int) -> Node:
    exact, own = _exact(g, checked, bits), checked.bits
    if checked.op == "umulo":
        above = g.op("and", exact, -1 << own) if g.target.has_select_cc else g.op("lshr", exact, own)  # for ANDS
        lost = g.node("setcc", user.type, above, 0, value="ne")
    else:
        kept = g.op("sext_inreg", exact, value=own) if checked.op[0] == "s" else g.op("and", exact, (1 << own) - 1)
        lost = g.node("setcc", user.type, kept, exact, value="ne")
    return g.op("or", lost, g.node("overflowed", user.type, exact)) if exact.op == checked.op else lost


RULES = rules(
    """
[DAGTypeLegalizer::PromoteIntRes_SExtIntBinOp, ZExtIntBinOp] Extended operands have the same quotient and order.
widen-order-by-sign: (op=umin|umax|usub.sat x y) if (k := promoted(g, n)) and is_sign_filled(x, k)
                    and (is_constant(y) or is_sign_filled(y, k)) => (trunc (op:k (sext:k x) (sext:k y)))
widen-binary:       (op=udiv|sdiv|urem|srem|smin|smax|umin|umax|usub.sat x y) if (k := promoted(g, n))
                    => (trunc (op:k *{extended(g, op, k, x, y)}))
widen-abs:          (abs x) if (k := promoted(g, n)) => (trunc (abs (sext:k x)))

[DAGTypeLegalizer::PromoteIntRes_CTLZ, CTTZ, BSWAP] What the further bits add to the result is known, and taken off.
widen-ctlz:         (ctlz x) if (k := promoted(g, n)) => (trunc (sub (ctlz (zext:k x)) {k - w}))
widen-ctlz-of-nonzero: (ctlz_zero_undef x) if (k := promoted(g, n))
                    => (trunc (ctlz_zero_undef (shl (anyext:k x) {k - w})))
widen-cttz:         (cttz x) if (k := promoted(g, n)) => (trunc (cttz_zero_undef (or (anyext:k x) {1 << w})))
widen-cttz-of-nonzero: (cttz_zero_undef x) if (k := promoted(g, n)) => (trunc (cttz_zero_undef (anyext:k x)))
widen-ctpop:        (ctpop x) if (k := promoted(g, n)) => (trunc (ctpop (zext:k x)))
widen-reversal:     (op=bswap|bitreverse x) if (k := promoted(g, n)) => (trunc (lshr (op (anyext:k x)) {k - w}))

[TargetLowering::expandROT, DAGTypeLegalizer::PromoteIntRes_FunnelShift] The two halves must meet, with no junk between.
widen-rotation:     (op=rotl|rotr x count) if promoted(g, n) and is_power(w)
                    and (k := resize(g, 'zext', count, max(w, 8)))
                    => (or {shift(g, 'shl' if op == 'rotl' else 'lshr', x, g.op('and', k, w - 1))}
                    {shift(g, 'lshr' if op == 'rotl' else 'shl', x, g.op('and', g.op('sub', 0, k), w - 1))})
widen-odd-rotation: (op=rotl|rotr x count) if promoted(g, n) and (k := g.op('urem', count, w))
                    => (or {shift(g, 'shl' if op == 'rotl' else 'lshr', x, k)}
                    {shift(g, back := 'lshr' if op == 'rotl' else 'shl',
                    g.op(back, x, 1), g.node('sub', k.type, w - 1, k))})
widen-fshl:         (fshl x y count) if (k := promoted(g, n))
                    => (trunc (fshl (anyext:k x) (shl (anyext:k y) {k - w}) {modulo(g, count, w, k)}))
widen-fshr:         (fshr x y count) if (k := promoted(g, n))
                    => (trunc (fshr (anyext:k x) (shl (anyext:k y) {k - w})
                    {g.op('add', modulo(g, count, w, k), k - w)}))

[DAGTypeLegalizer::PromoteIntRes_ADDSUBSHLSAT, UADDSUBO, SADDSUBO, XMULO] The exact result fits, and can be judged.
widen-uadd-sat:     (uadd.sat x y) if (k := promoted(g, n)) => (trunc (umin (add (zext:k x) (zext:k y)) {mask(w)}))
widen-signed-sat:   (op=sadd.sat|ssub.sat x y) if (k := promoted(g, n))
                    => (trunc (smax (smin {g.op(op[1:4], *extended(g, op, k, x, y))} {mask(w - 1)}) {-sign_bit(w)}))
widen-overflow:     (overflowed x=(op=uaddo|saddo|usubo|ssubo|umulo|smulo _ _))
                    if (k := promoted(g, x)) => {lost_bits(g, n, x, k)}
widen-checked:      (uaddo|saddo|usubo|ssubo|umulo|smulo _ _) if (k := promoted(g, n)) and not is_overflow_read(n)
                    => (trunc {exact(g, n, k)})

[DAGTypeLegalizer::PromoteIntRes_FP_TO_XINT, PromoteIntOp_SINT_TO_FP] A result that does not fit is poison anyway.
widen-to-integer:   (op=fptosi|fptoui x) if (k := promoted(g, n))
                    => (trunc {g.op('assert_zext' if op == 'fptoui' else 'assert_sext', g.node('fptosi', k, x),
                    value=w)})
widen-from-integer: (op=sitofp|uitofp x) if (k := promoted(g, x)) => (op *{extended(g, op, k, x)})
""",
    _is_sign_filled,
    _modulo,
    _shift,
    _exact,
    _extended,
    _lost_bits,
    _promoted,
)
