"""Shifts."""

from iseldiff.model.selection.combines.demanded import simplify_demanded
from iseldiff.model.selection.combines.loads import narrow_load
from iseldiff.model.selection.rules import rules

RULES = rules(
    """
[DAGCombiner::visitSHL, visitSRL, visitSRA] Shifts in one direction add up.
ashr-of-mask:       (ashr x _) if sign_bits(x) == w => x
shift-to-nothing:   (shl|lshr _ _) if not known(n).maximum => 0
count-masked-after-trunc: (shift=shl|lshr|ashr x t=(trunc! (and! y #c)))
                    if target.is_type_desirable_for_op('and', t.bits)
                    => (shift x (and (trunc y) c))
shift-twice:        (shift=shl|lshr (shift=shl|lshr x #a) #b) => {g.node(shift, w, x, a + b) if a + b < w else 0}
ashr-twice:         (ashr (ashr x #a) #b) => (ashr x {min(a + b, w - 1)})

[DAGCombiner::visitSHL] Right and then left is a mask, and a left shift distributes as a product does.
shl-across-extension: (shl (ext=zext|sext|anyext (shl x #a)) #b) if b >= w - x.bits
                    => {g.node('shl', w, g.node(ext, w, x), a + b) if a + b < w else 0}
shl-before-zext:    (shl (zext! part=(lshr _ #c)) #c) => (zext (shl part c))
shl-of-exact:       (shl inner=(op=lshr|ashr x #a) #b) if 'exact' in inner.promises
                    => {g.op('shl' if b > a else op, x, abs(b - a))}
shl-of-lshr:        (shl inner=(lshr x #a) #b) if (a == b or one_use(inner))
                    and target.should_fold_constant_shift_pair_to_mask(n, a, b)
                    => (and {g.node('shl' if b > a else 'lshr', w, x, abs(b - a))} {mask(w) >> a << b})
shl-of-ashr:        (shl (ashr x #c) #c) => (and x {-1 << c})
shl-of-sum:         (shl inner=(op=add|or x #a) k=#b) if target.is_desirable_to_commute_with_shift(n)
                    => (op (shl x k) {a << b})
shl-of-product:     (shl (mul! x #a) #b) => (mul x {a << b})

[DAGCombiner::visitSRL] Left and then right is a mask, and casts between two shifts are no obstacle.
lshr-across-trunc:  (lshr (trunc (lshr x #a)) #b) if a + w == x.bits
                    => {g.node('trunc', w, g.op('lshr', x, a + b))}
lshr-across-trunc-masked: (lshr (trunc! (lshr! x #a)) #b) if a + b < x.bits
                    => (trunc (and (lshr x {a + b}) {mask(w - b)}))
lshr-of-shl:        (lshr inner=(shl x #a) #b) if (a == b or one_use(inner))
                    and target.should_fold_constant_shift_pair_to_mask(n, a, b)
                    => (and {g.node('shl' if a > b else 'lshr', w, x, abs(b - a))} {(mask(w) << a & mask(w)) >> b})
lshr-before-anyext: (lshr (anyext x) #c) if c < x.bits and (early or target.is_type_desirable_for_op('lshr', x.bits))
                    => (and (anyext (lshr x c)) {mask(w - c)})
sign-of-ashr:       (lshr (ashr x _) k=#c) if c == w - 1 => (lshr x k)

[DAGCombiner::visitSRA] Left and then right again is a sign extension.
ashr-of-shl:        (ashr (shl x #a) #b) if b > a and w - b in target.legal_widths
                    => (sext (trunc:{w - b} (lshr x {b - a})))
ashr-of-shifted-sum: (ashr (add! (shl! x #s) #c) #s) if w - s in ((8, 16, 32) if early else target.legal_widths)
                    => (sext (add (trunc:{w - s} x) {c >> s}))
ashr-of-shifted-difference: (ashr (sub! #c (shl! x #s)) #s) if w - s in ((8, 16, 32) if early else target.legal_widths)
                    => (sext (sub {c >> s} (trunc:{w - s} x)))
ashr-across-trunc:  (ashr (trunc (lshr|ashr! x #a)) #b) if a + w == x.bits => (trunc (ashr x {a + b}))

[TargetLowering::SimplifyDemandedBits] Bits that are shifted out do not matter.
shift-demanded:     (shl|lshr|ashr _ _) => {simplify_demanded(g, n)}
ashr-of-nonnegative: (ashr x count) if is_nonnegative(x) => (lshr x count)

[DAGCombiner::visitShiftByConstant] A shift moves inside a bitwise operation to meet another shift.
shift-joins-shift:  (shift=shl|lshr|ashr (op=and|or|xor! (shift=shl|lshr|ashr! x #a) y) #b)
                    if a + b < w and not (op == 'xor' and is_number(y, -1))
                    and target.is_desirable_to_commute_with_shift(n)
                    => (op (shift x {a + b}) (shift y b))
shift-before-constant: (shift=shl|lshr|ashr (op=and|or|xor|add! x #a) k=#b)
                    if (op != 'add' or shift == 'shl') and not (op == 'xor' and a == mask(w))
                    and (x.op in ('shl', 'lshr', 'ashr') and is_constant(x.args[1]) or x.op in
                    ('copy_from_reg', 'select')
                    and not one_use(n)) and target.is_desirable_to_commute_with_shift(n)
                    => (op (shift x k) {evaluate(shift, w, a, b)})
shift-narrows-load: (lshr|ashr (load|zload|sload|anyload _) #c) => {narrow_load(g, n)}
""",
    narrow_load,
    simplify_demanded,
)
