"""Comparisons and selects become flags and their readers, and what has no instruction becomes what has."""

from iseldiff.model.selection.aarch64.comparisons import checked_result, compare, overflow_flags
from iseldiff.model.selection.rules import rules

RULES = rules(
    """
[SelectionDAGLegalize::ExpandNode] There is no remainder, and no rotation to the left.
remainder-by-division: (op=urem|srem x y) => (sub x (mul {g.op(op[0] + 'div', x, y)} y))
rotate-right-narrow: (rotl x (zext|anyext count)) => (rotr x (zext:64 (sub:{count.type} 0 count)))
rotate-right-instead: (rotl x count) => (rotr x (sub 0 count))
count-with-zero:    (op=ctlz_zero_undef|cttz_zero_undef x) => {g.op(op[:4], x)}
spread-overflow:    (sext_inreg[1] c=(overflowed _)) => (select c -1 0)
sign-extend-odd:    (sext_inreg[m] x) if m not in (1, 8, 16, 32) => (ashr (shl x {w - m}) {w - m})

[AArch64TargetLowering::LowerCTTZ, LowerFunnelShift, LowerABS] RBIT reverses the bits; EXTR takes only a constant.
count-from-the-top: (cttz x) => (ctlz (bitreverse x))
funnel-by-constant: (op=fshl|fshr x y #c) if c % w => (extr[c % w if op == 'fshr' else -c % w] x y)
funnel-left:        (fshl x y count) => (or (shl x (and count {w - 1})) (lshr (lshr y 1) (and (xor count -1) {w - 1})))
funnel-right:       (fshr x y count) => (or (shl (shl x 1) (and (xor count -1) {w - 1})) (lshr y (and count {w - 1})))
greatest-with-zero-by-mask: (smax x 0) => (and x (xor (ashr x {w - 1}) -1))
least-with-zero-by-mask: (smin x 0) => (and x (ashr x {w - 1}))
decrement-unless-zero: (usub.sat x 1) => (sub x {resize(g, 'zext', g.node('setcc', 32, x, 0, value=ne), w)})
abs-by-select:      (abs x) => (cmov[plus] x (sub 0 x) (flags (sub_flags x 0)))

[AArch64TargetLowering::LowerXALUO] The flags tell of an overflow.
overflow-from-flags: (overflowed x) if (found := overflow_flags(g, x)) => (set[found[0]] {found[1]})
checked-by-flags:   (uaddo|saddo|usubo|ssubo|umulo|smulo _ _) if not is_overflow_read(n) => {checked_result(g, n)}

[AArch64TargetLowering::LowerSETCC, LowerXOR, LowerSELECT] Whatever depends on a condition is a conditional select.
set-from-flags:     (set[cc] f) => (cmov[inverse(cc)] 0 1 f)
invert-if:          (xor x (select_cc[cc] a b -1 0))
                    => {compare(g, 'cmov', inverse(cc), a, b, x, g.node('xor', w, x, -1))}
set-by-select:      (setcc[cc] x y) => {compare(g, 'cmov', inverse(cc), x, y, g.constant(w, 0), g.constant(w, 1))}
select-by-value:    (select c x y) => (select_cc[ne] c 0 x y)

[AArch64TargetLowering::LowerSELECT_CC] A test of the sign needs only that bit.
sign-or-one:        (select_cc[sgt] x -1 1 -1) if x.bits == w => (or (ashr x {w - 1}) 1)
sign-of-narrow:     (select_cc[cc=slt|sge] (sext_inreg[m]! x) 0 a b)
                    => (select_cc[ne if cc == slt else eq] (and x {sign_bit(m)}) 0 a b)
sign-of-extended:   (select_cc[cc=slt|sge] (sext! x) 0 a b)
                    => (select_cc[ne if cc == slt else eq] (and x {sign_bit(32)}) 0 a b)

[AArch64TargetLowering::LowerSELECT_CC] Only the second operand can be incremented, inverted or negated.
unit-second:        (select_cc[cc] x y k=#c 0) if c in (1, mask(w)) => {compare(g, 'cmov', inverse(cc), x, y, n_3, k)}
inversion-second:   (select_cc[cc] x y a=(xor _ -1) b) => {compare(g, 'cmov', inverse(cc), x, y, b, a)}
negation-second:    (select_cc[cc] x y a=(sub 0 _) b) => {compare(g, 'cmov', inverse(cc), x, y, b, a)}
constant-or-inverse: (select_cc[cc] x y k=#a #b) if a ^ b == mask(w) => {compare(g, 'csinv', cc, x, y, k, k)}
one-or-minus-one:   (select_cc[eq] x k=1 k -1) => {compare(g, 'csinv', eq, x, k, x, g.constant(w, 0))}
constant-or-negation: (select_cc[cc] x y k=#a #b) if a + b == 1 << w => {compare(g, 'csneg', cc, x, y, k, k)}
constant-or-next:   (select_cc[cc] x y k=#a #b) if a + 1 == b => {compare(g, 'csinc', cc, x, y, k, k)}
next-or-constant:   (select_cc[cc] x y #a k=#b) if a == b + 1 => {compare(g, 'csinc', inverse(cc), x, y, k, k)}

[AArch64TargetLowering::LowerSELECT_CC] A constant that the value has just been found to equal needs no register.
equal-constant:     (select_cc[eq] x k=#c k b) if 1 < c < mask(w) => {compare(g, 'cmov', eq, x, k, x, b)}
unequal-constant:   (select_cc[ne] x k=#c a k) if 1 < c < mask(w) => {compare(g, 'cmov', ne, x, k, a, x)}
select-by-flags:    (select_cc[cc] x y a b) => {compare(g, 'cmov', cc, x, y, a, b)}
""",
    checked_result,
    compare,
    overflow_flags,
)
