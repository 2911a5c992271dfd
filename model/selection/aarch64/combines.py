"""`AArch64TargetLowering::PerformDAGCombine`: rewrites that pay only on AArch64."""

from __future__ import annotations

from iseldiff.model.selection.aarch64.comparisons import join_conditions
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.rules import rules
from iseldiff.model.selection.rules.vocabulary import only_user


def _may_expand(product: Node, number: int) -> bool:
    """With an even factor the expansion is longer, and loses to a long multiply or a multiply-add."""
    factor = product.args[0]
    is_extended = factor.op in ("sext", "zext", "anyext") and len(factor.users) == 1
    return bool(number & 1) or not (is_extended or only_user(product) in ("add", "sub"))


def _odd_part(number: int) -> int:
    return number // (number & -number)


def _folded(g: Graph, word: Node) -> Node:
    for count in 16, 8, 4, 2, 1:
        word = g.op("xor", word, g.op("lshr", word, count))
    return word


_MULTIPLICATION = rules(
    """
[performMulCombine] An addition can shift its operand, so two of them beat a product with a constant.
mul-by-successor:   (mul x (add! y 1)) if late => (add x (mul x y))
mul-by-one-minus:   (mul x (sub! 1 y)) if late => (sub x (mul x y))
mul-as-shift-add:   (mul x #c) if late and may_expand(n, c) and is_power(k := odd_part(signed(c, w)) - 1)
                    => (shl (add (shl x {log2(k)}) x) {trailing_zeros(c)})
mul-as-shift-sub:   (mul x #c) if late and may_expand(n, c) and is_power(k := odd_part(signed(c, w)) + 1)
                    => (sub (shl x {log2(k) + trailing_zeros(c)}) (shl x {trailing_zeros(c)}))
mul-as-sub-shift:   (mul x #c) if late and may_expand(n, c) and is_power(k := 1 - odd_part(signed(c, w)))
                    => (sub (shl x {trailing_zeros(c)}) (shl x {log2(k) + trailing_zeros(c)}))
mul-as-negated-sum: (mul x #c) if late and is_power(k := -signed(c, w) - 1) => (sub 0 (add (shl x {log2(k)}) x))
""",
    _may_expand,
    _odd_part,
)

_OTHERS = rules(
    """
[tryCombineToEXTR] EXTR shifts a pair of registers.
shift-pair:         (or:32|64 (shl x #a) (lshr y #b)) if late and a + b == w => (extr[b] x y)

[performFlagSettingCombine] The comparison has already made the value.
difference-from-flags: (sub x y) if (shared := g.find('sub_flags', w, x, y)) => shared
sum-from-flags:     (add x y) if (shared := g.find('add_flags', w, x, y)) => shared
mask-from-flags:    (and x y) if (shared := g.find('and_flags', w, x, y)) => shared

[performCSELCombine, performAddSubCombine] Flags need not pass through a register, and SBC subtracts the borrow.
cmov-by-cmov:       (cmov[cc=eq|ne] x y (flags (sub_flags (cmov[inner] #a #b f) #c))) if a != b and c in (a, b)
                    => (cmov[inner if (cc == eq) == (c == a) else inverse(inner)] x y f)
extend-conditional-constants: (sext_inreg[m] (cmov[cc]! #a #b f)) => (cmov[cc] {signed(a, m)} {signed(b, m)} f)
same-either-way:    (cmov x x _) => x
negate-condition:   (sub 0 (cmov[cc]! 0 1 f)) => (cmov[cc] 0 -1 f)
sub-below:          (sub x (cmov[uge]! 0 1 f)) => (sbb x 0 f)
sub-wide-below:     (sub x (zext! (cmov[uge]! 0 1 f))) => (sbb x 0 f)

[performAddCombineSubShift, performSETCCCombine] Only the second operand can be shifted, and ANDS tests a mask.
shifted-term-last:  (add (sub! s=(shl|lshr|ashr! _ #c) x) y) if y.op not in ('const', 'shl', 'lshr', 'ashr')
                    => (add (sub y x) s)
test-shift-as-mask: (setcc[ne] (lshr! x #c) 0) if any(user.op != 'brcond' for user in n.users)
                    => (setcc[ne] (and x {-1 << c}) 0)
swap-within-halves: (anyext:32 (bswap:16 x)) => (rotr (bswap (anyext:32 x)) 16)
add-wide-condition: (add x (zext (cmov[cc] 0 1 f))) => (cmov[cc] x (add x 1) f)
masked-above-mask:  (cmov[ugt] a b (flags! (sub_flags! (and x #m) #c))) if is_mask(c)
                    => (cmov[ne] a b (flags (and_flags x {m & ~c})))
masked-below-power: (cmov[cc=ult|uge] a b (flags! (sub_flags! (and x #m) #c))) if is_power(c)
                    => (cmov[eq if cc == ult else ne] a b (flags (and_flags x {m & -c})))

[performCONDCombine] A shift of the operand is free, and drops the bits that a low mask would.
masked-equal-by-shift: (cmov[cc=eq|ne] a b (flags! (sub_flags! (and! x #m) #c)))
                    if is_mask(m) and c <= m and not target.is_immediate(c) and (k := x.bits - log2(m + 1))
                    => (cmov[cc] a b (flags (sub_flags {g.constant(x.bits, c << k)} (shl x k))))

[performSHLCombine] The mask may then merge into what follows.
shift-before-mask:  (shl (and! x #m) k=#c)
                    if not early and x.op != 'lshr'
                    and only_user(n) not in ('add', 'sub', 'setcc', 'add_flags', 'sub_flags')
                    => (and (shl x k) {m << c})

[performOrXorChainCombine] Two comparisons need no register for the differences.
equal-in-pairs:     (setcc[cc=eq|ne] (or! (xor! a b) (xor! c d)) 0)
                    if all(user.op not in ('select', 'brcond') for user in n.users)
                    => {g.op('and' if cc == eq else 'or', g.node('setcc', vt, a, b, value=cc),
                    g.node('setcc', vt, c, d, value=cc))}

[performANDORCSELCombine] The second comparison is made only if the first leaves the answer open.
conditions-joined:  (op=and|or (cmov[first]! 0 1 f) (cmov[second]! 0 1 later=(flags! (sub_flags! x y))))
                    if one_use(f) and (f.op != 'flags' or one_use(f.args[0]))
                    => {join_conditions(g, n, first, f, second, x, y)}

[SelectionDAGLegalize::ExpandPARITY] The low bit of a count of ones is the exclusive or of them all.
parity-under-mask:  (and (ctpop:32! x) 1) => (and {folded(g, x)} 1)

[AArch64TargetLowering::BuildSREMPow2] Mask the number or its negation, whichever is positive, and give back the sign.
remainder-by-two:   (srem:32|64 x #c) if abs(signed(c, w)) == 2
                    => (csneg[plus] (and x 1) (and x 1) (flags (sub_flags x 0)))
remainder-by-power: (srem:32|64 x #c) if is_power(d := abs(signed(c, w)))
                    => (csneg[minus] (and x {d - 1}) (and (sub_flags 0 x) {d - 1}) (flags (sub_flags:w 0 x)))
""",
    _folded,
    join_conditions,
)

RULES = [*_MULTIPLICATION, *_OTHERS]
