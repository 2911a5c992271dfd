"""Addition, subtraction and multiplication."""

from iseldiff.model.selection.combines.demanded import simplify_demanded
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.kinds import LOADS
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.dag.target import AddressMode
from iseldiff.model.selection.rules import RuleSet, rules
from iseldiff.model.selection.rules.numbers import signed


def _breaks_addressing(g: Graph, total: Node, inner: int, outer: int) -> bool:
    """reassociationCanBreakAddressingModePattern: whether some access can take the outer offset, and not both."""
    near, far = (AddressMode(offset=signed(offset, 64), has_base=True) for offset in (outer, inner + outer))
    is_legal = g.target.is_legal_addressing_mode
    return any(
        is_legal(near, each.value) and not is_legal(far, each.value)
        for each in total.users
        if each.op in (*LOADS, "store")
    )


_RULES = rules(
    """
[DAGCombiner::visitMUL] A product with a power of two is a shift, and constant factors meet.
mul-by-one:         (mul x 1) => x
mul-by-minus-one:   (mul x -1) => (sub 0 x)
mul-by-power:       (mul x #c) if is_power(c) => (shl x {log2(c)})
mul-by-minus-power: (mul x #c) if is_power(-c & mask(w)) => (sub 0 (shl x {log2(-c & mask(w))}))
mul-of-shl:         (mul (shl x #a) #b) => (mul x {b << a})
mul-before-shl:     (mul (shl! x k=#c) y) => (shl (mul x y) k)
mul-of-sum:         (mul (add! x #a) #b) if target.is_mul_add_with_const_profitable(a, b, w) => (add (mul x b) {a * b})

[DAGCombiner::visitADDLike] Two constant terms are one.
add-to-difference:  (add (sub #a x) #b) => (sub {a + b} x)
add-one-to-mask:    (add (sext! x:1) 1) => (zext (xor x 1))
add-to-disjoint:    (add inner=(or|xor x #a) #b) if acts_as_add(inner) => (add x {a + b})

[DAGCombiner::reassociateOps] These operations associate, so constants move outwards, where they meet.
merge-constants:    (op=add|mul|and|or|xor inner=(op=add|mul|and|or|xor x #a) #b)
                    if op != 'add' or one_use(inner) or not breaks_addressing(g, n, a, b)
                    => (op x {evaluate(op, w, a, b)})
constant-outwards:  (op=add|mul|and|or|xor (op=add|mul|and|or|xor! x k=#c) y) => (op (op x y) k)
disjoint-outwards:  (add inner=(or|xor! x k=#c) y)
                    if acts_as_add(inner) and (w in target.legal_widths or c == sign_bit(w)) => (add (add y x) k)
repeated-operand:   (op=and|or inner=(op=and|or x _) x) => inner
xor-cancels:        (xor (xor x y) x) => y
reuse-partial-result: (op=add|mul|and|or|xor (op=add|mul|and|or|xor! x y) z)
                    if z is not y and (part := g.find(op, w, x, z)) and not g.find(op, w, part, y) => (op part y)

[DAGCombiner::visitADDLike] Terms cancel, and ~x is -x - 1.
add-negation:       (add (sub 0 x) y) => (sub y x)
add-cancels:        (add (sub x y) y) => x
add-differences:    (add (sub x y) (sub z x)) => (sub z y)
add-cancels-inside: (add x (sub y (add x z))) => (sub y z)
add-two-differences: (add (sub! a x) (sub! b y)) if is_constant(a) or is_constant(b) => (sub (add a b) (add x y))
add-demanded:       (add _ _) => {simplify_demanded(g, n)}
not-plus-one:       (add (xor x -1) 1) => (sub 0 x)
not-plus-one-inside: (add (add (xor x -1) y) 1) => (sub y x)
difference-minus-one: (add (sub! x y) -1) => (add (xor y -1) x)
add-shifted-negation: (add x (shl (sub 0 y) count)) => (sub x (shl y count))
add-low-bit-of-mask: (add x (and y 1)) if sign_bits(y) == w => (sub x y)
add-constant-minus: (add (sub! k=#c x) y) => (add (sub y x) k)
add-to-own-multiple: (add (mul! x #c) x) => (mul x {c + 1})
add-sext-of-bool:   (add (sext x:1) y) => (sub y (zext x))
add-mask-of-bit:    (add y (sext_inreg[1] x)) => (sub y (and x 1))

[DAGCombiner::visitSUB] Terms cancel, and subtracting a constant is adding its negation.
sub-self:           (sub x x) => 0
sub-constant:       (sub x #c) => (add x {-c})
negate-unsigned:    (sub k=0 _) if 'nuw' in n.promises => k
negate-sign:        (sub 0 (op=lshr|ashr x k=#s)) if s == w - 1 => {g.node('ashr' if op == 'lshr' else 'lshr', w, x, k)}
negate-top-bit:     (sub 0 x) if are_zero(x, mask(w - 1)) => x
sub-from-all-ones:  (sub -1 x) => (xor x -1)
sub-negation:       (sub x (sub 0 y)) => (add x y)
sub-own-difference: (sub x (sub x y)) => y
sub-cancels:        (sub (add x y) x) => y
sub-sum-from-constant: (sub #a (add x #b)) => (sub {a - b} x)
sub-cancels-inside: (sub (add x (add y z)) y) => (add x z)
sub-cancels-in-difference: (sub (add x (sub y z)) y) => (sub x z)
sub-difference:     (sub x (sub! y z)) => (add x (sub z y))
sub-own-part:       (sub x part=(and x y)) if one_use(part) or is_constant(y) => (and x (xor y -1))
sub-negated-product: (sub x (mul! (sub 0 y) z)) => (add x (mul y z))
sub-inverted-low-bit: (sub #c (zext (setcc[eq]:1 bit=(and _ 1) 0))) => (add {resize(g, 'zext', bit, w)} {c - 1})
sub-inverted-sign:  (sub #c (lshr (xor! x -1) k=#s)) if s == w - 1 => (add (lshr x k) {c - 1})
sub-low-bit-of-mask: (sub x (and y 1)) if sign_bits(y) == w => (add x y)
sub-not:            (sub x (xor! y -1)) => (add (add x y) 1)
sub-from-sum:       (sub (add! x k=#c) y) => (add (sub x y) k)
sub-sum:            (sub y (add! x k=#c)) => (sub (sub y x) k)
sub-from-difference: (sub (sub! k=#c x) y) => (sub k (add x y))
sub-mask-of-bit:    (sub y (sext_inreg[1] x)) => (add y (and x 1))
sub-sign:           (sub x (lshr! y k=#s)) if s == w - 1 and not late => (add x (ashr y k))
sub-top-bit:        (sub x y=(shl _ #c)) if c == w - 1 => (add x y)
sub-without-borrow: (sub k=#c x) if is_subset(known(x).maximum, c | sign_bit(w)) => (xor x k)

[DAGCombiner::visitMUL] High bits of a factor never reach the low bits of a product.
mul-demanded:       (mul _ _) => {simplify_demanded(g, n)}
""",
    _breaks_addressing,
    simplify_demanded,
)

# These fit only a true addition. The others also serve an `or` or a `xor` that acts as one.
_ADD_ONLY = rules(
    """
[DAGCombiner::visitADD] An inverted bit is one less the bit, and a sum without carries is an `or`.
add-inverted-low-bit: (add (zext (setcc[eq]:1 bit=(and _ 1) 0)) #c) => (sub {c + 1} {resize(g, 'zext', bit, w)})
add-inverted-sign:  (add (lshr (xor! x -1) k=#s) #c) if s == w - 1 => (add (ashr x k) {c + 1})
add-disjoint:       (add _ _) if are_disjoint(n_0, n_1) => (or n_0 n_1)
"""
)

COMMUTING = rules("""
[DAGCombiner::combine] A node is the same as one with its operands the other way round.
commuted-twin:      (op=add|mul|and|or|xor|fadd|fmul x y) if x is not y and (twin := g.find(op, vt, n_1, n_0)) => twin
""")

RULES = [*_RULES, *_ADD_ONLY]
ADDITION = RuleSet(_RULES)
