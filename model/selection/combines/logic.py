"""`and`, `or` and `xor`."""

from iseldiff.model.selection.combines.arithmetic import ADDITION
from iseldiff.model.selection.combines.bytewise import combine_loads
from iseldiff.model.selection.combines.demanded import simplify_demanded
from iseldiff.model.selection.combines.loads import narrow_load, narrow_loads_under_mask, retype_load
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.rules import rules
from iseldiff.model.selection.rules.vocabulary import is_number

_ORDERS = {"lt": 4, "eq": 2, "gt": 1, "le": 6, "ge": 3, "ne": 5}


def _may_hoist(g: Graph, op: str, left: Node, right: Node) -> bool:
    """Whether a bitwise operation on two equal casts is better done before them."""
    bits, source_bits = left.bits, left.args[0].bits
    if left.op != right.op or left.value != right.value or source_bits != right.args[0].bits:
        return False
    if len(left.users) > 1 and len(right.users) > 1:
        return False
    is_legal = source_bits in g.target.legal_widths
    if left.op == "trunc":
        return is_legal and (bits, source_bits) != (32, 64)
    return g.early or (is_legal and (left.op != "anyext" or g.target.is_type_desirable_for_op(op, source_bits)))


def _joint_condition(op: str, first: str, second: str) -> str | None:
    """getSetCCAndOperation and getSetCCOrOperation, by the orders of the operands for which each holds."""
    signs = {each[0] for each in (first, second) if len(each) == 3}
    a, b = (_ORDERS[each[-2:]] for each in (first, second))
    name = next((name for name, orders in _ORDERS.items() if orders == (a & b if op == "and" else a | b)), None)
    return None if not name or len(signs) > 1 else name if name in ("eq", "ne") else signs.pop() + name


def _are_opposite(first: Node, second: Node, bits: int) -> bool:
    """Whether two shift counts are y and the width less y, or y and -y, each masked to stay below the width."""

    def bare(count: Node) -> Node:
        return bare(count.args[0]) if count.op in ("zext", "anyext", "trunc") else count

    counts = [bare(first), bare(second)]
    if any(a.op == "sub" and is_number(a.args[0], bits) and bare(a.args[1]) is b for a, b in (counts, counts[::-1])):
        return True
    if not all(count.op == "and" and is_number(count.args[1], bits - 1) for count in counts):
        return False
    plain, negated = sorted((bare(count.args[0]) for count in counts), key=lambda count: count.op == "sub")
    return negated.op == "sub" and is_number(negated.args[0], 0) and bare(negated.args[1]) is plain


RULES = rules(
    """
[DAGCombiner::visitAND, visitOR] Known bits settle the result, or make the mask an extension.
idempotent:         (and|or x x) => x
xor-self:           (xor x x) => 0
or-all-ones:        (or _ -1) => -1
and-known-zero:     (and _ #c) if not known(n).maximum => 0
or-known-bits:      (or x k=#c) if are_zero(x, ~c) => k
and-within-or:      (and (or _ #a) k=#b) if is_subset(b, a) => k
and-makes-zext:     (and (anyext x) #c) if are_zero(x, ~c) => (zext x)
and-before-anyext:  (and:64 (anyext x:32) #c) if c <= mask(32) and target.is_narrowing_profitable => (zext (and:32 x c))
and-before-extension: (and (zext|sext! (and! x #a)) #b) if n_0.op == 'zext' or not b >> x.bits => (and (zext x) {a & b})

[DAGCombiner::visitAND, BackwardsPropagateMask] A load clears upper bits for nothing.
and-completes-load: (and load=(anyload|zload[m] _) #c)
                    if c & mask(m) == mask(m) and (load.op == 'zload' or c == mask(m))
                    => {retype_load(g, load, 'zload')}
and-narrows-load:   (and (load|zload|sload|anyload _) #c) => {narrow_load(g, n)}
and-narrows-loads:  (and (and|or|xor|zext) #c) if not early and is_mask(c) => {narrow_loads_under_mask(g, n)}

[combineShiftAnd1ToBitTest] One test gives a bit's opposite.
inverted-bit-by-test: (and (lshr! (xor! x -1) #c) 1) if target.has_bit_test and w in target.legal_widths
                    => (zext (setcc[eq]:{target.comparison_bits} (and x {1 << c}) 0))
bit-inverted-by-test: (and (xor! (lshr! x #c) -1) 1) if target.has_bit_test and w in target.legal_widths
                    => (zext (setcc[eq]:{target.comparison_bits} (and x {1 << c}) 0))

[DAGCombiner::foldLogicOfSetCCs] Two comparisons can be one.
all-clear:          (op=and|or (setcc[cc] x k) (setcc[cc] y k))
                    if (op, cc) in ((('and', eq), ('or', ne), ('or', slt)) if is_number(k, 0) else (('and', sgt),)
                    * is_number(k, -1))
                    => (setcc[cc] (or x y) k)
all-set:            (op=and|or (setcc[cc] x k) (setcc[cc] y k))
                    if (op, cc) in ((('and', eq), ('or', ne), ('or', sgt)) if is_number(k, -1) else (('and', slt),)
                    * is_number(k, 0))
                    => (setcc[cc] (and x y) k)
neither-end:        (and (setcc[ne] x 0) (setcc[ne] x -1)) if x.bits > 1 => (setcc[uge] (add x 1) 2)
same-operands:      (op=and|or (setcc[a] x y) (setcc[b] x y)) if (cc := joint_condition(op, a, b)) => (setcc[cc] x y)
both-equal:         (op=and|or (setcc[cc]! a b) (setcc[cc]! c d))
                    if (op, cc) in (('and', eq), ('or', ne)) and a.type is c.type
                    and target.converts_comparisons_to_logic
                    => (setcc[cc] (or (xor a b) (xor c d)) 0)
either-neighbour:   (op=and|or (setcc[cc]! x #a) (setcc[cc]! x #b))
                    if (op, cc) in (('and', ne), ('or', eq)) and is_power(abs(a - b))
                    and target.converts_comparisons_to_logic
                    => (setcc[cc] (and (sub x {min(a, b)}) {~abs(a - b)}) 0)

[DAGCombiner::visitORLike, visitORCommutative] `and` and `or` distribute over each other, and absorb.
or-of-masks:        (or a=(and x #c) b=(and y #d))
                    if (one_use(a) or one_use(b)) and are_zero(x, d & ~c) and are_zero(y, c & ~d)
                    => (and (or x y) {c | d})
or-of-same-masked:  (or a=(and x c) b=(and x d)) if one_use(a) or one_use(b) => (and x (or c d))
or-before-mask:     (or (and! x #a) #b) if a & b => (and (or x b) {a | b})
or-absorbs-and:     (or (and x _) x) => x
or-absorbs-not:     (or (and x (xor y -1)) y) => (or x y)
or-absorbs-xor:     (or (xor x y) x) => (or x y)
masked-merge:       (or (and! x m) (and! y (xor! m -1)))
                    if not target.has_and_not and not (is_constant(x) or is_constant(y))
                    => (xor (and (xor x y) m) y)
and-with-own-inverse: (and (xor x -1) x) => 0

[DAGCombiner::visitXOR] An inversion goes into whatever can take it.
xor-disjoint:       (xor _ _) if are_disjoint(n_0, n_1) => (or n_0 n_1)
not-comparison:     (xor (setcc[cc] x y) 1) => (setcc[inverse(cc)] x y)
not-before-zext:    (xor (zext! c=(setcc _ _)) 1) => (zext (xor c 1))
not-of-conditions:  (xor:1 (op=and|or! x y) 1)
                    if any(each.op in ('setcc', 'fsetcc') and one_use(each) for each in (x, y))
                    => {g.op('or' if op == 'and' else 'and', g.op('xor', n_0.args[0], 1), g.op('xor', n_0.args[1], 1))}
not-of-masked:      (xor (op=and|or! x k=#c) -1)
                    => {g.node('or' if op == 'and' else 'and', w, g.node('xor', w, x, -1), ~c)}
not-of-negation:    (xor (sub! #c x) -1) => (add x {~c})
not-of-decrement:   (xor (add x -1) -1) => (sub 0 x)
xor-own-part:       (xor (and! x y) y) if n_1 is y is n_0.args[1] => (and (xor x -1) y)
not-of-single-bit:  (xor (shl 1 count) -1) if target.has_rotate_left and w in target.legal_widths => (rotl -2 count)

[DAGCombiner::hoistLogicOpWithSameOpcodeHands] What is done to both operands can be done once, to the result.
logic-before-cast:  (op=and|or|xor a=(ext=zext|sext|anyext|trunc x) b=(zext|sext|anyext|trunc y))
                    if may_hoist(g, op, a, b) => (ext (op x y))
logic-before-shift: (op=and|or|xor (shift=shl|lshr|ashr! x count) (shift=shl|lshr|ashr! y count))
                    => (shift (op x y) count)
logic-before-mask:  (op=and|or|xor a=(and! x m) b=(and! y m)) if a.args[1] is m is b.args[1] => (and (op x y) m)
logic-joins-shifts: (op=and|or|xor (op=and|or|xor! (shift=shl|lshr|ashr! x count) z) (shift=shl|lshr|ashr! y count))
                    => (op (shift (op x y) count) z)

[DAGCombiner::MatchRotate] Opposite shifts whose counts add up to the width rotate.
rotate:             (or (shl x k=#a) (lshr x j=#b)) if a + b == w and w in target.legal_widths
                    => {g.node('rotl', w, x, k) if target.has_rotate_left else g.node('rotr', w, x, j)}
rotate-by-value:    (or (shl x left) (lshr x right)) if w in target.legal_widths and are_opposite(left, right, w)
                    => {g.node('rotl', w, x, left) if target.has_rotate_left else g.node('rotr', w, x, right)}
funnel-shift:       (or (shl x k=#a) (lshr y #b)) if a + b == w and w in (32, 64) and target.has_funnel_shifts
                    => (fshl x y k)
funnel-by-value:    (or (shl x left) (lshr y (sub! #c left))) if c == w and w in (32, 64) and target.has_funnel_shifts
                    => (fshl x y left)
swap-low-bytes:     (or:32|64 (and! (shl! x 8) #c) (and! (lshr! x 8) 255)) if late and c | 255 == 0xFFFF
                    => (lshr (bswap x) {w - 16})

[DAGCombiner::MatchLoadCombine] Bytes that are loaded one by one, and put side by side, can be loaded at once.
bytes-into-one-load: (or:16|32|64 _ _) => {combine_loads(g, n)}

[DAGCombiner::visitADDLike] Without carries, an `or` is an addition.
or-as-add:          (or|xor _ _) if acts_as_add(n) => {ADDITION['add'](n, g)}

[DAGCombiner::visitAND] Only the bits that a mask keeps matter below it.
logic-demanded:     (and|or|xor _ _) => {simplify_demanded(g, n)}
and-makes-zload:    (and load=(anyload|sload[m] _) y) if (load.op == 'anyload' or one_use(load)) and fits_unsigned(y, m)
                    => {retype_load(g, load, 'zload')}
and-undoes-sext:    (and (sext x) #c) if c == mask(x.bits) => (zext x)
mask-as-shifts:     (and (shift=shl|lshr! -1 count) x) if not is_constant(x)
                    => {g.node(shift, w, g.node('lshr' if shift == 'shl' else 'shl', w, x, count), count)}
""",
    _joint_condition,
    _are_opposite,
    _may_hoist,
    combine_loads,
    narrow_load,
    narrow_loads_under_mask,
    retype_load,
    simplify_demanded,
    ADDITION=ADDITION,
)
