"""`X86TargetLowering::PerformDAGCombine`: rewrites that pay only on x86-64."""

from __future__ import annotations

from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.kinds import LOADS, SHIFTS
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.rules import rules
from iseldiff.model.selection.rules.conditions import inverse
from iseldiff.model.selection.rules.numbers import is_power, log2, mask, signed
from iseldiff.model.selection.rules.vocabulary import is_number, only_user, reload
from iseldiff.model.selection.x86_64.lowering import test_bit
from iseldiff.model.selection.x86_64.target import NEAR

_LEA_FACTORS = (9, 5, 3)

# factor: (a, b, k), for (x * a) * b + k * x
_THREE_STEPS = {11: (5, 2, 1), 21: (5, 4, 1), 41: (5, 8, 1), 22: (5, 4, 2), 19: (9, 2, 1), 37: (9, 4, 1)}
_THREE_STEPS |= {73: (9, 8, 1), 13: (3, 4, 1), 23: (3, 8, -1), 26: (5, 5, 1), 28: (9, 3, 1), 29: (9, 3, 2)}


def _times(g: Graph, node: Node, factor: int) -> Node:
    return g.op("shl", node, log2(factor)) if is_power(factor) else g.op("lea_mul", node, value=factor)


def _avoids_imul(g: Graph) -> bool:
    """It is slower than a few shifts, but shorter."""
    return not g.early and "minsize" not in g.target.features


def _in_two_steps(g: Graph, product: Node, node: Node, factor: int) -> Node | None:
    first = next((each for each in _LEA_FACTORS if factor % each == 0), None)
    if not first:
        return None
    second = abs(factor) // first
    if not is_power(second) and (factor < 0 or second not in _LEA_FACTORS):
        return None
    if is_power(second) and not (factor > 0 and only_user(product) == "add"):  # an addition could absorb a last shift
        first, second = second, first
    result = _times(g, _times(g, node, first), second)
    return g.node("sub", node.bits, 0, result) if factor < 0 else result


def _in_three_steps(g: Graph, node: Node, factor: int) -> Node:
    first, second, more = _THREE_STEPS[factor]
    result = g.op("add" if more > 0 else "sub", _times(g, _times(g, node, first), second), node)
    return g.op("add", result, node) if more == 2 else result


_MULTIPLICATION = rules(
    """
[combineMul] LEA multiplies by 3, 5 or 9, and two or three cheap steps beat one IMUL.
mul-in-two-steps:   (mul:32|64 x #c) if avoids_imul(g) => {in_two_steps(g, n, x, signed(c, w))}
mul-in-three-steps: (mul:32|64 x #c) if avoids_imul(g) and c in THREE_STEPS => {in_three_steps(g, x, c)}
mul-by-two-bits:    (mul:32|64 x #c)
                    if avoids_imul(g) and c < sign_bit(w) and c.bit_count() == 2 and trailing_zeros(c) in (1, 2, 3)
                    => (add (shl x {log2(c)}) (shl x {trailing_zeros(c)}))
mul-by-power-plus-one: (mul:32|64 x #c) if avoids_imul(g) and is_power(c - 1) and c < sign_bit(w)
                    => (add x (shl x {log2(c - 1)}))
mul-by-minus-power-minus-one: (mul:32|64 x #c) if avoids_imul(g) and is_power(-signed(c, w) - 1)
                    => (sub 0 (add x (shl x {log2(-signed(c, w) - 1)})))
mul-by-power-minus-one: (mul:32|64 x #c) if avoids_imul(g) and is_power(c + 1) => (sub (shl x {log2(c + 1)}) x)
mul-by-one-minus-power: (mul:32|64 x #c) if avoids_imul(g) and is_power(1 - signed(c, w))
                    => (sub x (shl x {log2(1 - signed(c, w))}))
mul-by-power-minus-two: (mul:32|64 x #c) if avoids_imul(g) and is_power(c + 2) and c < sign_bit(w)
                    => (sub (shl x {log2(c + 2)}) (add x x))
""",
    _in_three_steps,
    _avoids_imul,
    _in_two_steps,
    THREE_STEPS=_THREE_STEPS,
)


def _significant_bits(number: int, bits: int) -> int:
    value = signed(number, bits)
    return max(value, ~value).bit_length() + 1


def _shortens_mask(number: int, count: int, bits: int) -> bool:
    if number in (0xFF, 0xFFFF, 0xFFFFFFFF):
        return False
    before, after = _significant_bits(number, bits), _significant_bits(number >> count, bits)
    return before > 8 >= after or before > 32 >= after


_BITS = rules(
    """
[promoteExtBeforeAdd] A sum that cannot wrap may as well be wide, where an address can take its constant.
extend-before-add:  (ext=sext|zext:64 total=(add x k=#_k))
                    if (('nsw' if ext == 'sext' else 'nuw') in total.promises
                    or cannot_overflow('sadd' if ext == 'sext' else 'uadd', x, k))
                    and any(user.op in ('add', 'shl') for user in n.users)
                    => (add (ext x) (ext k))

[X86TargetLowering::isOffsetFoldingLegal] At a fixed address, a symbol plus a constant is one number.
offset-into-symbol: (add (global[s]) #c) if s.is_local and not target.subtarget.is_pic and 0 <= s.offset + c < NEAR
                    => (global[s._replace(offset=s.offset + c)])

[combineShiftRightLogical, combineAnd, combineXor] Shorter immediates, extensions and bit tests do the same work.
mask-after-shift:   (lshr (and! x #m) k=#c) if late and shortens_mask(m, c, w) => (and (lshr x k) {m >> c})
shifts-as-movsx:    (ashr (shl! x #a) #b) if w - a in (8, 16, 32)
                    => {g.node('ashr' if b > a else 'shl', w, g.node('sext_inreg', w, x, value=w - a), abs(b - a))}
and-in-32-bits:     (and:64 x y) if not is_constant(n_1) and (fits_unsigned(x, 32) or fits_unsigned(y, 32))
                    => (zext (and:32 (trunc x) (trunc y)))
low-bit-by-test:    (and (lshr:32|64! x i) 1) if late and not is_constant(i) => (zext (set[ult]:8 {test_bit(g, x, i)}))
low-bit-of-part-by-test: (and (trunc|zext! (lshr:32|64! x i)) 1) if late and not is_constant(i)
                    => (zext (set[ult]:8 {test_bit(g, x, i)}))
inverted-sign-as-test: (xor:8 (trunc! (lshr! x #c)) 1) if c == x.bits - 1 => (setcc[sgt] x -1)
constant-minus-xor: (sub #a (xor! x #b)) if a => (add (xor x {~b}) {a + 1})
mask-from-low-bit:  (sub 0 (zext (and (trunc x) 1))) if x.bits == w and sign_bits(x) == w => x
""",
    _shortens_mask,
    test_bit,
    NEAR=NEAR,
)


def _compared_with(flags: Node, constant: Node) -> Node | None:
    operation = flags.args[0] if flags.op == "flags" else flags
    return operation.args[0] if operation.op in ("cmp", "sub_flags") and operation.args[1] is constant else None


def _behind_bool_test(condition: str, test: Node) -> tuple[str, Node] | None:
    """For a comparison of a condition's value with 0 or 1: the condition that says the same, and its flags."""
    comparison = test.args[0] if test.op == "flags" and len(test.args[0].users) == 1 else test
    if comparison.op not in ("cmp", "sub_flags") or comparison.args[1].op != "const" or comparison.args[1].value > 1:
        return None
    value, number = comparison.args
    while value.op in ("zext", "trunc") or (value.op == "and" and is_number(value.args[1], 1)):
        value = value.args[0]
    if value.op != "set":
        return None
    return value.value if (condition == "eq") == number.value else inverse(value.value), value.args[0]


_SELECTS = rules(
    """
[DAGCombiner::visitSELECT] Two conditional moves are cheaper than logic on two conditions.
select-on-both:     (select (and:1! a b) x y) if target.is_type_legal(vt) => (select a (select b x y) y)
select-on-either:   (select (or:1! a b) x y) if target.is_type_legal(vt) => (select a x (select b x y))

[DAGCombiner::visitSELECT, visitSUB, foldABSToABD] The larger less the smaller is one operation, and so is a remainder.
select-is-distance: (select:32|64 (setcc[cc=ult|ule|slt|sle|ugt|uge|sgt|sge] x y) (sub a b) (sub b a))
                    if early and (a, b) == ((y, x) if cc[1] == 'l' else (x, y)) => {g.op('abd' + cc[0], x, y)}
extremes-apart:     (sub:32|64 (high=smax|umax x y) (low=smin|umin x y)) if high[0] == low[0] and not late
                    => {g.op('abd' + high[0], *n_0.args)}
abs-of-difference:  (abs:32|64 d=(sub! x y)) if 'nsw' in d.promises and not late => (abds x y)
above-or-zero:      (sub (umax! x y) y) if not late => (usub.sat x y)
what-division-leaves: (sub x (mul (op=udiv|sdiv x y) y)) if not is_constant(y) and w in target.legal_widths
                    => {g.op(op[0] + 'rem', x, y)}

[combineSelectOfTwoConstants, combineSelect] A condition is 0 or 1, and LEA can scale it.
select-by-scaling:  (select c:1 #a #b)
                    if w in target.legal_widths and fits_signed(step := signed(a, w) - signed(b, w), w)
                    and (is_power(abs(step)) or w >= 32 and abs(step) in (3, 5, 9))
                    and not (mask(w) in (a, b) and c.op == 'setcc' and c.value in (eq, ne) and is_number(c.args[1], 0))
                    => (add (mul (zext {c if step > 0 else g.node('xor', 1, c, 1)}) {abs(step)}) {b if step > 0 else a})
greatest-with-zero: (select (setcc[sgt]! x 0) x 0) => (select (setcc[sge]:{n_0.bits} x 0) x 0)
greatest-with-one:  (select (setcc[ugt]! x 1) x 1) => (select (setcc[ne]:{n_0.bits} x 0) x 1)

[combineCMov, checkBoolTestSetCCCombine] Flags need not pass through a register.
cmov-same:          (cmov x x _) => x
cmov-by-set:        (cmov[cc=eq|ne] x y test) if (found := behind_bool_test(cc, test))
                    => (cmov[found[0]] x y {found[1]})
branch-by-set:      (branch[cc=eq|ne] test to chain) if (found := behind_bool_test(cc, test))
                    => (branch[found[0]] {found[1]} to chain)
cmov-by-either:     (cmov[ne]:64|float x y (cmp (or (set[ne] f) (set[b] f)) 0)) => (cmov[b] x (cmov[ne] x y f) f)
cmov-by-both:       (cmov[ne]:64|float x y (cmp (and (set[eq] f) (set[b] f)) 0))
                    => (cmov[inverse(b)] y (cmov[ne] y x f) f)
at-least-one:       (cmov[uge] x 1 (flags! (sub_flags! y 2)))
                    if y is x or y.op == 'trunc' and y.args[0] is x and all(user.op == 'trunc' and user.bits <= y.bits
                    for user in n.users) => (adc x 0 (flags (sub_flags y 1)))
sub-of-abs:         (sub y (cmov[cc=plus|minus]! a b f=(flags negation=(sub_flags 0 x)))) if {a, b} == {x, negation}
                    => (add y (cmov[cc] b a f))
cmov-by-scaling:    (cmov[cc] #a #b f) if abs(a - b) == 1 or w >= 32 and abs(a - b) in (2, 3, 4, 5, 8, 9)
                    => (add (mul (zext (set[cc if a > b else inverse(cc)]:8 f)) {abs(a - b)}) {min(a, b)})
cmov-equal-constant: (cmov[eq] k=#c y f) if (x := compared_with(f, k)) => (cmov[eq] x y f)
cmov-unequal-constant: (cmov[ne] y k=#c f) if (x := compared_with(f, k)) => (cmov[eq] x y f)
add-to-cmov-arms:   (add (cmov[cc]! #a #b f) y)
                    if not (y.op == 'load' and one_use(y))
                    and (not a or not b or target.is_immediate(signed(a, w)) and target.is_immediate(signed(b, w)))
                    => (cmov[cc] (add y a) (add y b) f)
""",
    _behind_bool_test,
    _compared_with,
)


def _as_carry(g: Graph, node: Node, prefer_set: bool | None = None) -> tuple[Node, bool] | None:
    """For a condition as a number: flags whose carry tells it, and whether the condition is that the carry is set."""
    if node.op == "zext" and len(node.users) == 1:
        node = node.args[0]
    if node.op == "and" and is_number(node.args[1], 1) and len(node.users) == 1 and not g.early:
        shift = node.args[0].args[0] if node.args[0].op == "trunc" else node.args[0]
        return (test_bit(g, *shift.args), True) if shift.op == "lshr" else None
    if node.op != "set" or len(node.users) != 1:
        return None
    condition, flags = node.value, node.args[0]
    operation = flags.args[0]
    if condition in ("ult", "uge", "carry", "no_carry"):
        return flags, condition in ("ult", "carry")
    if len(flags.users) != 1 or (len(operation.users) != 1 and flags.op == "flags"):
        return None
    if condition in ("ugt", "ule") and operation.op == "sub_flags" and operation.args[1].op != "const":
        return g.op("flags", g.op("sub_flags", *operation.args[::-1])), condition == "ugt"
    if condition in ("eq", "ne") and flags.op == "cmp":
        if prefer_set == (condition == "ne"):
            return g.op("flags", g.op("sub_flags", 0, operation)), condition == "ne"
        return g.op("flags", g.op("sub_flags", operation, 1)), condition == "eq"
    return None


def _with_carry(g: Graph, op: str, left: Node, condition: Node) -> Node | None:
    """Add or subtract a condition without first moving it out of the flags."""
    gives_mask = is_number(left, -1 if op == "add" else 0)
    found = _as_carry(g, condition, op == "sub" if gives_mask else None)
    if not found:
        return None
    flags, is_set = found
    if gives_mask and is_set == (op == "sub"):
        return g.node("borrow_mask", left.bits, flags)
    return g.node("adc" if (op == "add") == is_set else "sbb", left.bits, left, 0 if is_set else -1, flags)


def _reads_only_zero(flags: Node) -> bool:
    return all(user.value in ("eq", "ne") for user in flags.users)


def _narrow_flags(g: Graph, op: str, bits: int, left: Node, right: Node) -> Node:
    operands = g.node("trunc", bits, left), g.node("trunc", bits, right)
    if op == "and":
        return g.op("cmp", g.node("and_flags", bits, *operands), 0)
    return g.op("flags", g.node(f"{op}_flags", bits, *operands))


_FLAGS = rules(
    """
[combineAddOrSubToADCOrSBB] ADC and SBB add the carry flag as a number.
add-condition:      (add x c=(zext|set|and)) => {with_carry(g, 'add', x, c)}
sub-condition:      (sub x c=(zext|set|and)) => {with_carry(g, 'sub', x, c)}
condition-minus:    (sub c=(zext|set|and) x) if (difference := with_carry(g, 'sub', x, c)) => (sub 0 difference)
or-condition:       (op=or|xor c=(zext! (set)) k=#m) if m & 1 == (op == 'xor')
                    => {with_carry(g, 'sub' if m & 1 else 'add', k, c)}
constant-minus-condition: (sub #c (zext! (set[cc]! f))) if c => (add (zext (set[inverse(cc)]:8 f)) {c - 1})
mask-or-small:      (or:32|64 (sub! 0 (zext! (set[cc]! f))) #c) if c in (1, 2, 3, 4, 7, 8)
                    => (sub (mul (zext (set[inverse(cc)]:8 f)) {c + 1}) 1)
borrow-mask-widened: (anyext:32 (borrow_mask! flags)) => (borrow_mask flags)
carry-alone:        (adc 0 0 f) if not late and not are_flags_read(n) => (zext (set[carry]:8 f))
add-to-adc:         (add (adc! x 0 f) y) => (adc x y f)
sub-of-adc:         (sub y (adc! x 0 f)) => (sbb y x f)
adc-of-constants:   (adc #a #b f) if a and not are_flags_read(n) => (adc 0 {a + b} f)

[combineX86AddSub] The comparison has already made the difference, negated.

[combineCMP, combineSetCC] A test for zero may look at other bits, as long as it finds the same.
test-shift-as-mask: (cmp (shift=shl|lshr! x #c) 0)
                    if reads_only_zero(n) and fits_signed(signed(m := mask(x.bits - c) << (c if shift == 'lshr'
                    else 0), x.bits), 32)
                    => (cmp (and x m) 0)
test-before-zext:   (cmp (zext x) 0) if reads_only_zero(n) => (cmp x 0)
test-before-trunc:  (cmp t=(trunc x:32) 0) if reads_only_zero(n) and fits_unsigned(x, t.bits) => (cmp x 0)
test-narrow-result: (cmp t=(trunc! (op=add|sub|and|or|xor! x y)) 0)
                    if not (op == 'and' and is_constant(y))
                    and (op not in ('add', 'sub') or all(user.value in (eq, ne, minus, plus) for user in n.users))
                    => {narrow_flags(g, op, t.bits, x, y)}
equal-before-trunc: (setcc[cc=eq|ne] t=(trunc x:32|64) #c) if not early and fits_unsigned(x, t.bits) => (setcc[cc] x c)
equal-to-superset:  (setcc[cc=eq|ne] (or! x y) x) => (setcc[cc] (and (xor x -1) y) 0)
equal-to-subset:    (setcc[cc=eq|ne] (and! x y) y) => (setcc[cc] (and (xor x -1) y) 0)
superset-is-equal:  (setcc[cc=eq|ne] x (or! x y)) => (setcc[cc] (and (xor x -1) y) 0)
subset-is-equal:    (setcc[cc=eq|ne] y (and! x y)) => (setcc[cc] (and (xor x -1) y) 0)
""",
    _narrow_flags,
    _reads_only_zero,
    _with_carry,
)


def _in_32_bits(g: Graph, node: Node) -> bool:
    """Redo a narrow operation in 32 bits. A load among its operands widens for all its users."""
    loads: dict[Node, Node] = {}

    def wide(operand: Node) -> Node:
        if operand.op in ("assert_zext", "assert_sext"):
            inner = wide(operand.args[0])
            clean = (
                g.op("and", inner, mask(node.bits))
                if operand.op == "assert_zext"
                else g.op("sext_inreg", inner, value=node.bits)
            )
            return g.op(operand.op, clean, value=operand.value)
        if operand.op in LOADS:
            loads[operand] = reload(g, operand, "anyload" if operand.op == "load" else operand.op, 32)
            return loads[operand]
        return g.node("sext" if operand.op == "const" else "anyext", 32, operand)

    left, right = wide(node.args[0]), node.args[1]
    if node.op == "lshr":
        left = g.node("and", 32, left, mask(16))
    elif node.op == "ashr":
        left = g.node("sext_inreg", 32, left, value=16)
    elif node.op != "shl":
        right = wide(right)
    g.replace(node, g.node("trunc", node.bits, g.node(node.op, 32, left, right)))
    for narrow, wider in loads.items():
        if narrow.serial and wider.serial:
            g.replace(narrow, g.node("trunc", narrow.bits, wider))
    return True


def _keeps_load_folded(node: Node, left: Node, right: Node) -> bool:
    def is_foldable(each: Node) -> bool:
        return each.op == "load" and len(each.users) == 1

    if is_foldable(left) and node.op != "mul" and only_user(node) == "store" and node.users[0].args[1] is left.args[0]:
        return True
    return node.op not in SHIFTS and (
        is_foldable(right) or (is_foldable(left) and node.op != "sub" and right.op != "const")
    )


_PROMOTION = rules(
    """
[X86TargetLowering::IsDesirableToPromoteOp] 16-bit instructions are longer, and merge into their destination.
words-in-32-bits:   (add|sub|mul|and|or|xor:16 x y) if late and not keeps_load_folded(n, x, y) => {in_32_bits(g, n)}
word-shift-in-32-bits: (shl|lshr|ashr:16 x y) if late and not keeps_load_folded(n, x, y) => {in_32_bits(g, n)}
byte-product-in-32-bits: (mul:8 _ #c) if late => {in_32_bits(g, n)}
""",
    _in_32_bits,
    _keeps_load_folded,
)

RULES = [*_MULTIPLICATION, *_BITS, *_SELECTS, *_FLAGS, *_PROMOTION]
