"""`DAGTypeLegalizer::ExpandIntegerResult`: each `i128` becomes a `pair` of halves, which its users then take apart."""

from __future__ import annotations

from iseldiff.model.selection.dag.analysis import known
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.dag.types import OTHER
from iseldiff.model.selection.legalize.operations import saturated, test
from iseldiff.model.selection.rules import rules
from iseldiff.model.selection.rules.vocabulary import reload, resize, restore


def _with_carry(g: Graph, op: str, left: Node, right: Node) -> tuple[Node, Node]:
    low = g.op(f"{op}_flags", left.args[0], right.args[0])
    return low, g.op("adc" if op == "add" else "sbb", left.args[1], right.args[1], g.op("flags", low))


def _ordered(g: Graph, type_bits: int, condition: str, left: Node, right: Node) -> Node:
    """The flags of the high halves' subtraction with borrow tell "less" and its opposite, but not "equal"."""
    if condition[1:] in ("gt", "le"):
        condition, left, right = condition[0] + {"gt": "lt", "le": "ge"}[condition[1:]], right, left
    return g.node("set", type_bits, g.op("flags", _with_carry(g, "sub", left, right)[1]), value=condition)


def _shift_by_constant(g: Graph, op: str, value: Node, count: int) -> tuple[Node, Node]:
    low, high = value.args
    fill = g.op("ashr", high, 63) if op == "ashr" else g.constant(64, 0)
    if count >= 64:
        return (fill, g.op(op, low, count - 64)) if op == "shl" else (g.op(op, high, count - 64), fill)
    if op == "shl":
        return g.op(op, low, count), g.op("or", g.op(op, high, count), g.op("lshr", low, 64 - count))
    return g.op("or", g.op("lshr", low, count), g.op("shl", high, 64 - count)), g.op(op, high, count)


def _shift_parts(g: Graph, op: str, value: Node, count: Node) -> tuple[Node, Node]:
    low, high = value.args
    fill = g.op("ashr", high, 63) if op == "ashr" else g.constant(64, 0)
    across = g.op("fshl" if op == "shl" else "fshr", high, low, count)
    within = g.op(op, low if op == "shl" else high, g.op("and", count, 63))
    if g.target.has_select_cc and (known(count).maximum ^ known(count).ones) & 64:
        # It is lowered at once, so no combine sees the mask.
        is_far = g.op("flags", g.op("and_flags", count, 64))
        emptied, filled = (g.op("cmov", *arms, is_far, value="ne") for arms in ((fill, within), (within, across)))
    else:
        is_far = test(g, "ne", g.op("and", count, 64), 0)
        emptied, filled = g.op("select", is_far, fill, within), g.op("select", is_far, within, across)
    return (emptied, filled) if op == "shl" else (filled, emptied)


def _funnel_parts(g: Graph, op: str, high: Node, low: Node, count: Node) -> tuple[Node, Node]:
    """Of the four quarters, the count's bit 6 picks the three that matter."""
    quarters, is_lower = (*low.args, *high.args), test(g, "ne" if op == "fshl" else "eq", g.op("and", count, 64), 0)
    first, second, third = (g.op("select", is_lower, *quarters[at : at + 2]) for at in range(3))
    return g.op(op, second, first, count), g.op(op, third, second, count)


def _checked_product(g: Graph, left: Node, right: Node) -> tuple[Node, Node]:
    """The product and its overflow: both high halves are set, or some partial product reaches beyond them."""
    (a, b), (c, d) = left.args, right.args
    first, second = g.op("umulo", b, c), g.op("umulo", d, a)
    whole = g.op("mul", g.node("zext", 128, a), g.node("zext", 128, c))
    high = g.op("uaddo", g.node("half", 64, whole, value=1), g.op("add", first, second))
    overflow = g.op("and", test(g, "ne", b, 0), test(g, "ne", d, 0))
    for each in first, second, high:
        overflow = g.op("or", overflow, g.node("overflowed", overflow.type, each))
    return g.node("pair", 128, g.node("half", 64, whole, value=0), high), overflow


def _checked_signed_product(g: Graph, left: Node, right: Node) -> tuple[Node, Node]:
    """forceExpandMultiply: all 256 bits, as on paper. It fits if the upper 128 only repeat the sign."""

    def half(extension: str, whole: Node, index: int) -> Node:
        return g.node(extension, 128, g.node("half", 64, whole, value=index))

    (a, b), (c, d) = ((g.node("zext", 128, x.args[0]), g.node("sext", 128, x.args[1])) for x in (left, right))
    lowest = g.op("mul", a, c)
    first = g.op("add", g.op("mul", b, c), half("zext", lowest, 1))
    second = g.op("add", g.op("mul", a, d), half("zext", first, 0))
    upper = g.op("add", g.op("mul", b, d), g.op("add", half("sext", first, 1), half("sext", second, 1)))
    low, high = (g.node("half", 64, each, value=0) for each in (lowest, second))
    sign = g.op("ashr", high, 63)
    return g.node("pair", 128, low, high), test(g, "ne", upper, g.node("pair", 128, sign, sign))


def _expand_checked(g: Graph, checked: Node, left: Node, right: Node) -> Node:
    op, bits = checked.op, g.target.comparison_bits
    if "mul" in op:
        result, overflow = (_checked_product if op == "umulo" else _checked_signed_product)(g, left, right)
    else:
        result = g.node("pair", 128, *_with_carry(g, op[1:4], left, right))
        condition = "overflow" if op[0] == "s" else "carry" if op == "uaddo" else "ult"
        overflow = g.node("set", bits, g.op("flags", result.args[1]), value=condition)
    for user in [each for each in checked.users if each.op == "overflowed"]:
        g.replace(user, resize(g, "zext", overflow, user.bits))
    return result


def _load_halves(g: Graph, load: Node) -> tuple[Node, Node]:
    return reload(g, load, "load", 64, 64), reload(g, load, load.op, 64, load.value - 64, 64)


def _store_halves(g: Graph, store: Node, value: Node) -> Node:
    low = restore(g, store, value.args[0], min(store.value, 64))
    return (
        low
        if store.value <= 64
        else g.node("token_factor", OTHER, low, restore(g, store, value.args[1], store.value - 64, 64))
    )


RULES = rules(
    """
[DAGTypeLegalizer::ExpandIntRes_Constant, ZERO_EXTEND, LOAD] Each half can be had on its own.
expand-constant:    (const|hoisted[c]:128) => (pair {g.constant(64, c)} {g.constant(64, c >> 64)})
expand-zext:        (zext:128 x) => (pair (zext:64 x) 0)
expand-anyext:      (anyext:128 x) => (pair (anyext:64 x) (undef:64))
expand-sext:        (sext:128 x) => (pair (sext:64 x) (ashr (sext:64 x) 63))
expand-sext-inreg:  (sext_inreg[m] (pair a b)) if m > 64 => (pair a (sext_inreg[m - 64] b))
expand-low-sext-inreg: (sext_inreg[m] (pair a _)) => (sext (sext_inreg[m] a))
expand-load:        (load|zload|sload|anyload[m]:128 _) if m > 64 => (pair *{load_halves(g, n)})
expand-store:       (store x=(pair _ _) _) => {store_halves(g, n, x)}
expand-trunc:       (trunc (pair a _)) => (trunc a)
expand-half:        (half[i] x=(pair _ _)) => {x.args[i]}
expand-bitcast-source: (bitcast:vector (pair a b)) => (bitcast (build_vector:v2i64 a b))
expand-bitcast:     (bitcast:128 x)
                    => (pair (extract_element[0]:64 (bitcast:v2i64 x)) (extract_element[1]:64 (bitcast:v2i64 x)))
expand-logic:       (op=and|or|xor (pair a b) (pair c d)) => (pair (op a c) (op b d))
expand-select:      (select k (pair a b) (pair c d)) => (pair (select k a c) (select k b d))
expand-select-cc:   (select_cc[cc] x=(pair _ _) y a b) => (select {test(g, cc, x, y)} a b)
expand-reversal:    (op=bswap|bitreverse (pair a b)) => (pair (op b) (op a))
expand-ctpop:       (ctpop (pair a b)) => (pair (add (ctpop a) (ctpop b)) 0)

[DAGTypeLegalizer::ExpandIntRes_ADDSUB, MUL] As on paper, with a carry from the low half.
expand-sum-without-carry: (op=add|sub (pair a b) (pair 0 d)) => (pair a (op b d))
expand-sum:         (op=add|sub x=(pair _ _) y=(pair _ _)) => (pair *{with_carry(g, op, x, y)})
expand-signed-product: (mul (pair a (ashr a 63)) (pair c (ashr c 63))) => (pair (mul a c) (mulhs a c))
expand-product:     (mul (pair a b) (pair c d)) if a is n_0.args[0]
                    => (pair (mul a c) (add (add (mulhu a c) (mul a d)) (mul b c)))
expand-checked:     (uaddo|saddo|usubo|ssubo|umulo|smulo x=(pair _ _) y=(pair _ _))
                    => {expand_checked(g, n, n_0, n_1)}
expand-decrement-unless-zero: (usub.sat:128 x 1) => (sub x (zext {test(g, ne, x, 0)}))
expand-saturation:  (op=uadd.sat|usub.sat|sadd.sat|ssub.sat:128 _ _) => {saturated(g, op, n_0, n_1)}
expand-abs:         (abs x=(pair _ b)) => (sub (xor x (sext (ashr b 63))) (sext (ashr b 63)))
expand-negative-or-zero: (smin (pair a b) (pair 0 0)) if not target.has_select_cc
                    => (pair (and (ashr b 63) a) (and (ashr b 63) b))
expand-extreme-by-sign: (op=smin|smax (pair a b) (pair k k)) if is_number(k, 0 if op == 'smax' else -1)
                    => (pair {g.op('select', test(g, slt, b, 0), *((k, a) if op == 'smax' else (a, k)))} (op b k))
expand-extreme-by-halves: (op=umin|umax (pair a b) (pair c=#_c d=#k)) if k in (0, mask(64))
                    => (pair (select {test(g, eq, b, d)} (op a c) (select
                    {test(g, ult if op == 'umin' else ugt, b, d)} a c))
                    (op b d))
expand-extreme:     (op=smin|smax|umin|umax (pair _ _) (pair _ _))
                    => (select {test(g, op[0] + ('lt' if 'min' in op else 'gt'), n_0, n_1)} n_0 n_1)

[DAGTypeLegalizer::ExpandShiftByConstant, TargetLowering::expandShiftParts] Bits cross from one half to the other.
expand-constant-shift: (op=shl|lshr|ashr x=(pair _ _) #c) if c => (pair *{shift_by_constant(g, op, x, c)})
expand-shift:       (op=shl|lshr|ashr x=(pair _ _) count) => (pair *{shift_parts(g, op, x, count)})
expand-rotation:    (op=rotl|rotr:128 x count) => {g.op('fsh' + op[3], x, x, count)}
expand-funnel-shift: (op=fshl|fshr x=(pair _ _) y=(pair _ _) count) => (pair *{funnel_parts(g, op, x, y, count)})
expand-ctlz:        (op=ctlz|ctlz_zero_undef (pair a b))
                    => (pair (select {test(g, ne, b, 0)} (ctlz_zero_undef b) (add (op a) 64)) 0)
expand-cttz:        (op=cttz|cttz_zero_undef (pair a b))
                    => (pair (select {test(g, ne, a, 0)} (cttz_zero_undef a) (add (op b) 64)) 0)

[DAGTypeLegalizer::IntegerExpandSetCCOperands] Equal in both halves; the sign is in the high one; else subtract.
expand-all-ones:    (setcc[cc=eq|ne] (pair a b) (pair -1 -1)) => (setcc[cc] (and a b) -1)
expand-equality:    (setcc[cc=eq|ne] (pair a b) (pair c d)) => (setcc[cc] (or (xor a c) (xor b d)) 0)
expand-sign-test:   (setcc[sgt] (pair _ b) (pair -1 -1)) => (setcc[sgt] b -1)
expand-order:       (setcc[cc] x=(pair _ _) y=(pair _ _)) => {ordered(g, w, cc, x, y)}
""",
    _expand_checked,
    _funnel_parts,
    _load_halves,
    saturated,
    _ordered,
    _shift_by_constant,
    _shift_parts,
    _store_halves,
    test,
    _with_carry,
)
