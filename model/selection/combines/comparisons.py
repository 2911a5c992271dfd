"""Comparisons."""

from __future__ import annotations

from iseldiff.model.selection.combines import folds
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.dag.types import TYPES
from iseldiff.model.selection.rules import RuleSet, rules
from iseldiff.model.selection.rules.conditions import is_signed
from iseldiff.model.selection.rules.numbers import mask, sign_bit
from iseldiff.model.selection.rules.vocabulary import is_number, only_user, reload


def _least(condition: str, bits: int) -> int:
    return sign_bit(bits) if is_signed(condition) else 0


def _greatest(condition: str, bits: int) -> int:
    return mask(bits - 1) if is_signed(condition) else mask(bits)


def _strict(condition: str) -> str:
    return condition[:2] + "t"


def _is_one_bit(node: Node) -> bool:
    return (node.op == "and" and is_number(node.args[1], 1)) or (node.op, node.value) == ("assert_zext", 1)


def _is_a_value(comparison: Node) -> bool:
    """And not just the condition of a branch."""
    return only_user(comparison) != "brcond"


def _test_fewer_bytes(g: Graph, node: Node, load: Node, number: int) -> Node | None:
    """A test under a mask needs only the narrowest piece of memory that holds the mask."""
    number &= mask(load.value) if load.op != "sload" else number
    for size in (8, 16, 32):
        for skipped in range(0, load.value - size + 1, 8) if size < load.value else ():
            if not number & ~(mask(size) << skipped):
                part = g.node("and", size, reload(g, load, "load", size, size, skipped), number >> skipped)
                return g.node("setcc", node.bits, part, 0, value=node.value)
    return None


def _by_high_bits(g: Graph, node: Node, source: Node, bound: int) -> Node | None:
    """An unsigned bound that ends in zeros can be shifted down, with the value, until it is an immediate."""
    if node.value in ("ule", "ugt"):
        bound += 1
    count = (bound & -bound).bit_length() - 1
    if not 0 < count < source.bits or not g.target.is_immediate(bound >> count):
        return None
    condition = "ult" if node.value in ("ult", "ule") else "uge"
    return g.node("setcc", node.bits, g.op("lshr", source, count), bound >> count, value=condition)


RULES = rules(
    """
[TargetLowering::SimplifySetCC] Operands stand as a subtraction of them would have them.
compared-constant-on-right: (setcc[cc] k=#c x) => (setcc[swapped(cc)] x k)
compare-like-difference: (setcc[cc] x y)
                    if not is_constant(y) and g.find('sub', x.bits, y, x) and not g.find('sub', x.bits, x, y)
                    => (setcc[swapped(cc)] y x)

[TargetLowering::SimplifySetCC] Bytes that a mask clears need not be loaded.
test-fewer-bytes:   (setcc[eq|ne] (and! load=(load|zload|sload|anyload! _) #c) 0) if early and is_simple(load)
                    => {test_fewer_bytes(g, n, load, c)}

[TargetLowering::SimplifySetCC] The operand is extended, so the comparison can be narrower.
zext-out-of-range:  (setcc[cc] e=(zext x) k=#c) if c >> x.bits => {int(known(e).compare(cc, known(k)))}
compare-before-zext: (setcc[cc] (zext x) #c) if not is_signed(cc) and
                    (early or target.is_type_desirable_for_op('setcc', x.bits))
                    => (setcc[cc] x c)
equal-before-sext:  (setcc[cc=eq|ne] e=(sext! x) #c)
                    if early and fits_signed(signed(c, e.bits), x.bits)
                    and target.is_type_desirable_for_op('setcc', x.bits)
                    => (setcc[cc] x c)
equal-low-part:     (setcc[cc=eq|ne] (and! x #m) #c)
                    if early and c <= m and is_mask(m) and (size := log2(m + 1)) in target.legal_widths
                    => (setcc[cc] (trunc:size x) c)
sext-inreg-out-of-range: (setcc[cc=eq|ne] x=(sext_inreg[m] _) #c) if not fits_signed(signed(c, x.bits), m)
                    => {int(cc == ne)}
equal-before-sext-inreg: (setcc[cc=eq|ne] (sext_inreg[m] x) #c) => (setcc[cc] (and x {mask(m)}) {c & mask(m)})
compare-before-trunc: (setcc[cc] t=(trunc x) #c) if target.is_type_desirable_for_op('setcc', x.bits)
                    and ('nsw' in t.promises and cc[0] != 'u' or 'nuw' in t.promises and cc[0] != 's')
                    => (setcc[cc] x {c if 'nuw' in t.promises and cc[0] != 's' else signed(c, t.bits)})

[TargetLowering::SimplifySetCC] The operand is a truth value.
compare-comparison: (setcc[cc=eq|ne] (setcc[inner] x y) #c) if c <= 1
                    => (setcc[inner if (cc == eq) == c else inverse(inner)] x y)
compare-float-comparison: (setcc[cc=eq|ne] (fsetcc[inner] x y) #c) if c <= 1 and not late
                    => (fsetcc[inner if (cc == eq) == c else inverse(inner)] x y)
compare-flipped-bit: (setcc[cc=eq|ne] (xor x 1) #c) if c <= 1 and fits_unsigned(x, 1) => (setcc[inverse(cc)] x c)
bit-equals-one:     (setcc[cc=eq|ne] x 1) if is_one_bit(x.args[0] if x.op == 'trunc' else x) => (setcc[inverse(cc)] x 0)
sign-mask-is-zero:  (setcc[cc=eq|ne] (ashr! x #s) 0) if s == x.bits - 1 => (setcc[sge if cc == eq else slt] x 0)
sign-of-field:      (setcc[cc=slt|sgt] (sext_inreg[m]! x) k) if is_number(k, 0
                    if cc == slt else -1) and m not in (8, 16, 32)
                    => (setcc[ne if cc == slt else eq] (and x {sign_bit(m)}) 0)
rotated-is-blank:   (setcc[cc=eq|ne] (rotl|rotr x _) k=#c) if c in (0, mask(x.bits)) => (setcc[cc] x k)
fits-when-extended: (setcc[cc=ult|ugt] (add x #a) #b)
                    if (span := signed(b + (cc == ugt), x.bits)) == 2 * signed(a, x.bits) and x.bits in (16, 32, 64)
                    and abs(span) in (1 << 8, 1 << 16, 1 << 32)
                    => (setcc[eq if (cc == ult) == (span > 0) else ne] (sext_inreg[log2(abs(span))] x) x)

[TargetLowering::SimplifySetCC] Bounds become strict, and those at the ends of the range become equalities.
always-within:      (setcc[cc=sge|uge|sle|ule] x #c) if c == (least if 'g' in cc else greatest)(cc, x.bits) => 1
never-beyond:       (setcc[cc=slt|ult|sgt|ugt] x #c) if c == (least if 'l' in cc else greatest)(cc, x.bits) => 0
strict-bound:       (setcc[cc=sge|uge|sle|ule] x #c) => (setcc[strict(cc)] x {c - 1 if 'g' in cc else c + 1})
all-but-the-end:    (setcc[cc=slt|ult|sgt|ugt] x k=#c) if c == (greatest if 'l' in cc else least)(cc, x.bits)
                    => (setcc[ne] x k)
only-the-least:     (setcc[cc=slt|ult] x #c) if c == least(cc, x.bits) + 1 => (setcc[eq] x {c - 1})
only-the-greatest:  (setcc[cc=sgt|ugt] x #c) if c == greatest(cc, x.bits) - 1 => (setcc[eq] x {c + 1})
above-half:         (setcc[ugt] x #c) if c == mask(x.bits - 1) => (setcc[slt] x 0)
below-half:         (setcc[ult] x #c) if c == sign_bit(x.bits) => (setcc[sgt] x -1)

[TargetLowering::SimplifySetCC] A shift brings the bits that matter to where they are cheaper to test.
bit-as-shift:       (setcc[cc=eq|ne] bit=(and _ #m) #c)
                    if is_power(m) and c == (m if cc == eq else 0) and is_a_value(n)
                    and (bit.bits == w or bit.bits > w and w in target.legal_widths)
                    => {resize(g, 'zext', g.op('lshr', bit, log2(m)), w)}
equal-high-bits:    (setcc[cc=eq|ne] (and! x #m) #c)
                    if not target.is_immediate(signed(c, x.bits)) and is_power(-m & mask(x.bits)) and is_subset(c, m)
                    => (setcc[cc] (ashr x {trailing_zeros(m)}) {signed(c, x.bits) >> trailing_zeros(m)})
bound-on-high-bits: (setcc[ult|ugt] x #c) if not target.is_immediate(signed(c, x.bits)) => {by_high_bits(g, n, x, c)}

[TargetLowering::foldSetCCWithBinOp, foldSetCCWithAnd] Equalities can be solved.
compare-inverted:   (setcc[cc] (xor x -1) #c) => (setcc[swapped(cc)] x {~c})
equal-cancels:      (setcc[cc=eq|ne] (op=add|xor x y) (op=add|xor x z)) => (setcc[cc] y z)
equal-sum:          (setcc[cc=eq|ne] (add! x #a) #b) => (setcc[cc] x {b - a})
equal-xor:          (setcc[cc=eq|ne] (xor! x #a) #b) => (setcc[cc] x {a ^ b})
equal-difference:   (setcc[cc=eq|ne] (sub! #a x) #b) => (setcc[cc] x {a - b})
equal-own-operand:  (setcc[cc=eq|ne] (add|xor|sub x y) x) => (setcc[cc] y 0)
own-operand-equal:  (setcc[cc=eq|ne] x (add|xor|sub x y)) => (setcc[cc] y 0)
equal-own-second:   (setcc[cc=eq|ne] (add|xor y x) x) => (setcc[cc] y 0)
own-second-equal:   (setcc[cc=eq|ne] x (add|xor y x)) => (setcc[cc] y 0)
equal-to-subtrahend: (setcc[cc=eq|ne] (sub! x y) y) if x.bits > 1 => (setcc[cc] x (shl y 1))
low-bit-is-set:     (setcc[ne] bit=(and _ _) 0) if fits_unsigned(bit, 1) and early => {resize(g, 'zext', bit, w)}
bit-as-sign:        (setcc[cc=eq|ne] (and! x #m) 0)
                    if is_power(m) and (size := log2(m) + 1) < x.bits and size in target.legal_widths and not late
                    => (setcc[sge if cc == eq else slt] (trunc:size x) 0)
single-bit-is-set:  (setcc[cc=eq|ne] bit=(and _ k=#c) k) if is_power(c) => (setcc[inverse(cc)] bit 0)
all-bits-are-set:   (setcc[cc=eq|ne] (and! x y) y) if target.has_and_not and not is_number(y, 0)
                    => (setcc[cc] (and (xor x -1) y) 0)
are-all-bits-set:   (setcc[cc=eq|ne] y (and! x y)) if target.has_and_not and not is_number(y, 0)
                    => (setcc[cc] (and (xor x -1) y) 0)
no-bits-are-added:  (setcc[cc=eq|ne] (or! x y) y) if target.has_and_not => (setcc[cc] (and x (xor y -1)) 0)
are-no-bits-added:  (setcc[cc=eq|ne] y (or! x y)) if target.has_and_not => (setcc[cc] (and x (xor y -1)) 0)
shift-value-not-mask: (setcc[cc=eq|ne] (and! (shift=shl|lshr! k=#c count) x) 0)
                    if not is_constant(x) and not (target.has_bit_test and (shift, c) == ('shl', 1))
                    => (setcc[cc] (and {g.op('lshr' if shift == 'shl' else 'shl', x, count)} k) 0)

[TargetLowering::SimplifySetCC] Comparing single bits is logic, unless a branch wants a comparison.
bools-equal:        (setcc[cc=eq|ne]:1 x:1 y) if is_a_value(n) => (xor (xor x y) {int(cc == eq)})
bool-above:         (setcc[cc=ugt|slt|uge|sle]:1 x:1 y) if is_a_value(n)
                    => {g.op('and' if cc[2] == 't' else 'or', x, g.op('xor', y, 1))}
bool-below:         (setcc[cc=ult|sgt|ule|sge]:1 x:1 y) if is_a_value(n)
                    => {g.op('and' if cc[2] == 't' else 'or', y, g.op('xor', x, 1))}
""",
    _is_a_value,
    _is_one_bit,
    _by_high_bits,
    _greatest,
    _least,
    _strict,
    _test_fewer_bytes,
)

_FOLDS, _RULE_SET = RuleSet(folds.RULES), RuleSet(RULES)


def simplify_comparison(g: Graph, condition: str, left: Node, right: Node) -> Node | int | None:
    """What a comparison would become, without putting it into the graph, where it would count as a user."""
    probe = Node("setcc", TYPES[g.target.comparison_bits], (left, right), condition)
    result: Node | int | None = _FOLDS["setcc"](probe, g)
    return _RULE_SET["setcc"](probe, g) if result is None else result
