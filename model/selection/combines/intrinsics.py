"""Minimum and maximum, rotations, bit counts, and arithmetic that saturates or reports overflow."""

from __future__ import annotations

from iseldiff.model.selection.combines.demanded import simplify_demanded, simplify_low_bits
from iseldiff.model.selection.dag.analysis import is_never_zero
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.rules import rules
from iseldiff.model.selection.rules.numbers import fits_signed


def _never_overflows(g: Graph, operation: Node, value: Node, unless: bool = False) -> Node:
    for user in list(operation.users):
        if user.op == "overflowed":
            g.replace(user, g.constant(user.type, unless))
    return value


def _constant_product(g: Graph, product: Node, exact: int) -> Node:
    fits = fits_signed(exact, product.bits) if product.op == "smulo" else not exact >> product.bits
    return _never_overflows(g, product, g.constant(product.type, exact), unless=not fits)


def _is_blank(node: Node) -> bool:
    return node.op == "undef" or (node.op, node.value) == ("const", 0)


RULES = rules(
    """
[DAGCombiner::visitIMINMAX, visitABS] Known bits may settle the order, or the sign.
extreme-of-same:    (smin|smax|umin|umax x x) => x
extreme-is-known:   (op=smin|smax|umin|umax x y)
                    if (first := known(x).compare(op[0] + ('le' if 'min' in op else 'ge'), known(y))) is not None
                    => {x if first else y}
extreme-of-extreme: (op=smin|smax|umin|umax (op=smin|smax|umin|umax x a=#_a) b=#_b) => (op x (op a b))
clamp-by-signs:     (umin x=(smax _ _) y) if is_nonnegative(x) and is_nonnegative(y) => (smin x y)
abs-twice:          (abs x=(abs _)) => x
abs-of-nonnegative: (abs x) if is_nonnegative(x) => x

[DAGCombiner::visitRotate, visitFunnelShift] Counts are taken modulo the width.
rotate-modulo:      (op=rotl|rotr x #c) if c >= w => (op x {c % w})
rotate-twice:       (outer=rotl|rotr (inner=rotl|rotr x #a) #b) => (outer x {(b + (a if inner == outer else -a)) % w})
funnel-modulo:      (op=fshl|fshr x y #c) if c >= w => (op x y {c % w})
funnel-by-zero:     (op=fshl|fshr x y 0) => {x if op == 'fshl' else y}
funnel-of-low:      (op=fshl|fshr x y #c) if is_blank(x) => (lshr y {c if op == 'fshr' else w - c})
funnel-of-high:     (op=fshl|fshr x y #c) if is_blank(y) => (shl x {c if op == 'fshl' else w - c})
count-demanded:     (rotl|rotr|fshl|fshr) if is_power(w) and w > 1
                    and (not late or n.op[0] == 'r' and (target.has_rotate_left or w == 64))
                    => {simplify_low_bits(g, n, log2(w), -1)}
funnel-of-same:     (op=fshl|fshr x x count) => {g.op('rotl' if op == 'fshl' else 'rotr', x, count)}
funnel-demanded:    (fshl|fshr _ _ #_c) => {simplify_demanded(g, n)}
rotate-of-mask:     (rotl|rotr x _) if sign_bits(x) == w => x

[DAGCombiner::visitBSWAP, visitCTLZ, visitCTTZ] A reversal undoes itself, and a number with a set bit is not zero.
reverse-twice:      (op=bswap|bitreverse (op=bswap|bitreverse x)) => x
swap-of-high-half:  (bswap:32|64 (shl! x #c)) if c >= w // 2 and c % 16 == 0 and w // 2 in target.legal_widths
                    => (zext (bswap (trunc:{w // 2} (shl x {c - w // 2}))))
swap-before-shift:  (bswap (op=shl|lshr! x k=#c)) if c % 8 == 0
                    => {g.op('lshr' if op == 'shl' else 'shl', g.op('bswap', x), k)}
count-in-low-half:  (ctpop:64 x) if not late and fits_unsigned(x, 32) => (zext (ctpop (trunc:32 x)))
count-of-nonzero:   (op=ctlz|cttz x) if is_never_zero(x) and not late => {g.op(op + '_zero_undef', x)}

[DAGCombiner::visitADDSAT, visitSUBSAT, visitADDO, visitSUBO, visitMULO] What cannot overflow is plain arithmetic.
saturate-zero:      (uadd.sat|sadd.sat|usub.sat|ssub.sat x 0) => x
saturate-same:      (usub.sat|ssub.sat x x) => 0
sum-fits:           (op=uadd.sat|sadd.sat|usub.sat|ssub.sat _ _) if cannot_overflow(op, n_0, n_1)
                    => {g.op(op[1:4], n_0, n_1)}
overflow-is-unread: (op=uaddo|saddo|usubo|ssubo x y) if early and not is_overflow_read(n) => {g.op(op[1:4], x, y)}
checked-constant-on-right: (op=uaddo|saddo|umulo|smulo k=#c x) if not is_constant(x) => (op x k)
checked-zero:       (op=uaddo|saddo|usubo|ssubo|umulo|smulo x k=0) => {never_overflows(g, n, k if 'mul' in op else x)}
checked-same:       (usubo|ssubo x x) => {never_overflows(g, n, g.constant(w, 0))}
checked-constants:  (op=umulo|smulo #a #b)
                    => {constant_product(g, n, a * b if op == 'umulo' else signed(a, w) * signed(b, w))}
checked-sum-fits:   (op=uaddo|saddo|usubo|ssubo _ _) if cannot_overflow(op, n_0, n_1)
                    => {never_overflows(g, n, g.op(op[1:4], n_0, n_1))}
checked-product-fits: (umulo x y) if not known(x).maximum * known(y).maximum >> w
                    => {never_overflows(g, n, g.op('mul', x, y))}
checked-signed-product-fits: (smulo x y) if sign_bits(x) + sign_bits(y) > w + 1
                    => {never_overflows(g, n, g.op('mul', x, y))}
checked-sub-constant: (ssubo x #c) if c != sign_bit(w) => (saddo x {-c})
checked-one:        (umulo|smulo x 1) if w > 1 => {never_overflows(g, n, x)}
checked-double:     (op=umulo|smulo x 2) if w > 2 => {g.op(op[0] + 'addo', x, x)}

[DAGCombiner::visitUADDO_CARRY, visitUSUBO_CARRY] Known bits may rule a carry out, and it can ride on a plain sum.
adc-constant-on-right: (adc k=#_k x f) if not is_constant(x) => (adc x k f)
no-carry-from-below: (op=adc|sbb x y (flags low=(add_flags|sub_flags _ _)))
                    if not late and cannot_overflow('u' + low.op, *low.args)
                    => {g.op('add_flags' if op == 'adc' else 'sub_flags', x, y)}
flags-unread:       (op=add_flags|sub_flags _ _) if not late and not are_flags_read(n) => {g.op(op[:3], n_0, n_1)}
adc-of-sum:         (adc (add x y) 0 f) if not are_flags_read(n) => (adc x y f)
sbb-of-difference:  (sbb (sub x y) 0 f) if not are_flags_read(n) => (sbb x y f)
""",
    _is_blank,
    simplify_demanded,
    is_never_zero,
    _constant_product,
    _never_overflows,
    simplify_low_bits,
)
