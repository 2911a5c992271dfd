"""Comparisons and selects become flags and their readers.

add_flags x y, ...                  an operation whose flags are read, through a `flags` node
cmov[cc] x y flags                  x if the condition holds, else y
csinc|csinv|csneg[cc] x y flags     x if the condition holds, else y + 1, ~y or -y
"""

from __future__ import annotations

from iseldiff.model.selection.aarch64.immediates import is_arithmetic, move_count
from iseldiff.model.selection.aarch64.operands import extension_of
from iseldiff.model.selection.graph import Graph, Node
from iseldiff.model.selection.matcher import rules
from iseldiff.model.selection.vocabulary import constant_count, is_number, mask, signed, swapped

_NEXT_BOUND = {"lt": ("le", -1), "ge": ("gt", -1), "le": ("lt", 1), "gt": ("ge", 1)}


def _compare(g: Graph, op: str, condition: str, left: Node, right: Node, then: Node, otherwise: Node) -> Node:
    """The conditional operation, on the flags of the best instruction for the comparison."""
    bits = left.bits
    if right.op == "const" and condition not in ("eq", "ne"):
        condition, right = _better_bound(g, condition, left, right)
    elif right.op == "const" and (left.op, left.value, len(left.users)) == ("zload", 16, 1):
        number = signed(right.value, 16)
        if right.value >> 16 == 0 and number < 0 and is_arithmetic(number):  # as a signed word it is an immediate
            left, right = g.node("sext_inreg", bits, left, value=16), g.constant(bits, number)
    if not (right.op == "const" and is_arithmetic(signed(right.value, bits))):
        savings = [
            _saved_by_folding(side.args[1]) + 1 if _adds_instead(side, condition) else _saved_by_folding(side)
            for side in (left, right)
        ]
        if savings[0] > savings[1]:
            condition, left, right = swapped(condition), right, left
    if _adds_instead(right, condition):
        operation = g.node("add_flags", bits, left, right.args[1])
    elif _adds_instead(left, condition):
        operation = g.node("add_flags", bits, left.args[1], right)
    elif is_number(right, 0) and condition[0] != "u" and left.op in ("and", "and_flags"):
        operation = g.node("and_flags", bits, *left.args)
    else:
        operation = g.node("sub_flags", bits, left, right)
    if is_number(right, 0):
        condition = {"slt": "minus", "sge": "plus"}.get(condition, condition)
    return g.node(op, then.bits, then, otherwise, g.node("flags", 0, operation), value=condition)


def _better_bound(g: Graph, condition: str, left: Node, right: Node) -> tuple[str, Node]:
    """x < c is x <= c - 1, and so on: take whichever constant is the cheaper."""
    bits, (relation, step) = left.bits, _NEXT_BOUND[condition[1:]]
    old, new = signed(right.value, bits), signed(right.value + step, bits)
    if condition[0] == "s" and new == 0 and left.op == "and" and len(left.users) == 1:  # for ANDS
        return "s" + relation, g.constant(bits, 0)
    wraps = new != old + step if condition[0] == "s" else new & mask(bits) != right.value + step
    if not wraps and not is_arithmetic(old) and (is_arithmetic(new) or move_count(new, 32) < move_count(old, 32)):
        return condition[0] + relation, g.constant(bits, new)
    return condition, right


def _adds_instead(node: Node, condition: str) -> bool:
    """Comparing with -y is adding y, as long as the flags that are read come out the same."""
    return condition in ("eq", "ne") and node.op == "sub" and is_number(node.args[0], 0)


def _saved_by_folding(node: Node) -> int:
    """How many instructions the node would save as the second operand, which can be extended and shifted."""

    def is_extension(each: Node) -> bool:
        return each.op == "sext_inreg" or (each.op == "and" and extension_of(each) is not None)

    if len(node.users) != 1:
        return 0
    if count := constant_count(node, "shl", "lshr", "ashr"):
        return 2 if count <= 4 and is_extension(node.args[0]) else 1
    return int(is_extension(node))


RULES = rules(
    """
sign-extend-odd:    (sext_inreg[m] x) if m not in (8, 16, 32) => (ashr (shl x {w - m}) {w - m})
invert-if:          (xor x (select_cc[cc] a b -1 0))
                    => {compare(g, 'cmov', inverse(cc), a, b, x, g.node('xor', w, x, -1))}
set-if-wrapped:     (setcc[cc=ult|ugt] x y) if (terms := wrapping_sum(cc, x, y))
                    => (cmov[no_carry] 0 1 (flags (add_flags *{terms})))
select-if-wrapped:  (select_cc[cc=ult|ugt] x y a b) if (terms := wrapping_sum(cc, x, y))
                    => (cmov[carry] a b (flags (add_flags *{terms})))
set-by-select:      (setcc[cc] x y) => {compare(g, 'cmov', inverse(cc), x, y, g.constant(w, 0), g.constant(w, 1))}
select-by-value:    (select c x y) => (select_cc[ne] c 0 x y)

sign-or-one:        (select_cc[sgt] x -1 1 -1) if x.bits == w => (or (ashr x {w - 1}) 1)
sign-of-narrow:     (select_cc[cc=slt|sge] (sext_inreg[m]! x) 0 a b)
                    => (select_cc[ne if cc == slt else eq] (and x {sign_bit(m)}) 0 a b)
sign-of-extended:   (select_cc[cc=slt|sge] (sext! x) 0 a b)
                    => (select_cc[ne if cc == slt else eq] (and x {sign_bit(32)}) 0 a b)

# Only the second operand can be incremented, inverted or negated.
unit-second:        (select_cc[cc] x y k=#c 0) if c in (1, mask(w)) => {compare(g, 'cmov', inverse(cc), x, y, n_3, k)}
inversion-second:   (select_cc[cc] x y a=(xor _ -1) b) => {compare(g, 'cmov', inverse(cc), x, y, b, a)}
negation-second:    (select_cc[cc] x y a=(sub 0 _) b) => {compare(g, 'cmov', inverse(cc), x, y, b, a)}
constant-or-inverse: (select_cc[cc] x y k=#a #b) if a ^ b == mask(w) => {compare(g, 'csinv', cc, x, y, k, k)}
one-or-minus-one:   (select_cc[eq] x k=1 k -1) => {compare(g, 'csinv', eq, x, k, x, g.constant(w, 0))}
constant-or-negation: (select_cc[cc] x y k=#a #b) if a + b == 1 << w => {compare(g, 'csneg', cc, x, y, k, k)}
constant-or-next:   (select_cc[cc] x y k=#a #b) if a + 1 == b => {compare(g, 'csinc', cc, x, y, k, k)}
next-or-constant:   (select_cc[cc] x y #a k=#b) if a == b + 1 => {compare(g, 'csinc', inverse(cc), x, y, k, k)}

# A constant that the value has just been found to equal needs no register of its own.
equal-constant:     (select_cc[eq] x k=#c k b) if 1 < c < mask(w) => {compare(g, 'cmov', eq, x, k, x, b)}
unequal-constant:   (select_cc[ne] x k=#c a k) if 1 < c < mask(w) => {compare(g, 'cmov', ne, x, k, a, x)}
select-by-flags:    (select_cc[cc] x y a b) => {compare(g, 'cmov', cc, x, y, a, b)}
""",
    _compare,
)
