"""Division, wide products, overflow, bit counts and funnel shifts."""

from __future__ import annotations

from iseldiff.model.selection.dag.analysis import known
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node, Operands
from iseldiff.model.selection.rules import rules
from iseldiff.model.selection.rules.numbers import trailing_zeros
from iseldiff.model.selection.rules.vocabulary import is_nonnegative, is_number, resize
from iseldiff.model.selection.x86_64.addresses import address, folds, register_or_memory
from iseldiff.model.selection.x86_64.opcodes import immediate_suffix, is_immediate

_LOW = {8: "$al", 16: "$ax", 32: "$eax", 64: "$rax"}
_HIGH = {16: "$dx", 32: "$edx", 64: "$rdx"}
_WITH_FLAGS = {"uaddo": "add", "saddo": "add", "usubo": "sub", "ssubo": "sub", "umulo": "umul", "smulo": "smul"}


def _with_flags(g: Graph, checked: Node) -> Node:
    return g.op(f"{_WITH_FLAGS[checked.op]}_flags", *checked.args)


def _overflow_condition(checked: Node) -> str:
    if checked.op == "uaddo":  # so that INC, which leaves the carry alone, will do
        return "eq" if checked.args[1].op == "const" and checked.args[1].value == 1 else "carry"
    return "ult" if checked.op == "usubo" else "overflow"


def _whole_product(g: Graph, op: str, left: Node, right: Node) -> Node:
    """One instruction gives both halves, so it takes over the users of the low one."""
    product = g.op("umul_lohi" if op == "mulhu" else "smul_lohi", left, right)
    high = g.op("high_product", product)
    if low := g.find("mul", left.type, left, right):
        g.replace(low, product)
    return high


def _is_sign_of(low: Node, high: Node) -> bool:
    if high.op == "ashr":
        return high.args[0] is low and is_number(high.args[1], 63)
    return (is_number(high, 0) and is_nonnegative(low)) or (is_number(high, -1) and known(low).is_negative)


def _few_bits(g: Graph, node: Node, count: int) -> Node | None:
    """If all that may be set lie within so many bits: those, at the bottom of 32."""
    possible = known(node).maximum
    low = trailing_zeros(possible) if possible >> count else 0
    if possible >> low >> count or "popcnt" in g.target.features:
        return None
    return resize(g, "zext", g.op("lshr", node, low), 32)


def _look_up(g: Graph, node: Node, table: Node, place: Node, width: int) -> Node:
    return resize(g, "zext", g.op("and", g.op("lshr", table, g.node("trunc", 8, place)), width), node.bits)


def _division(g: Graph, node: Node) -> Node:
    """The dividend is twice as wide as the divisor."""
    (dividend, divisor), bits, is_signed = node.args, node.bits, node.op[0] == "s"
    form, operands = register_or_memory(g, divisor)
    wide: Operands = (dividend, g.constant(bits, 0))
    is_extended = is_signed and not is_nonnegative(dividend)  # by CDQ or its kin
    if is_extended:
        wide = (dividend,)
    if bits == 8:
        letter, source = register_or_memory(g, dividend)
        wide = (g.instruction(f"MOV{'S' if is_extended else 'Z'}X16r{letter}8", None, *source),)
    return g.instruction(f"{'I' * is_signed}DIV{bits}{form}{'+' * (is_extended and bits > 8)}", None, *wide, *operands)


EXPANSIONS = rules(
    """
[TargetLowering::expandMUL_LOHI] One instruction gives both halves of the low halves' product.
expand-signed-whole-product: (mul (pair a b) (pair c d)) if all(is_sign_of(*each) for each in ((a, b), (c, d)))
                    and (known(b).maximum or known(d).maximum) and a is n_0.args[0]
                    => (pair (smul_lohi a c) (high_product (smul_lohi a c)))
expand-whole-product: (mul (pair a b) (pair c d)) if a is n_0.args[0]
                    => (pair (umul_lohi a c) (add (add (high_product (umul_lohi a c)) (mul a d)) (mul b c)))
""",
    _is_sign_of,
)

COMBINES = rules("""
[DAGCombiner::visitUMUL_LOHI, visitSMUL_LOHI] A product of which one half is plain, or not needed, is an ordinary one.
high-of-small-product: (high_product (umul_lohi x y))
                    if any(is_number(each, 0) or is_number(each, 1) for each in (x, y)) => 0
low-half-only:      (umul_lohi|smul_lohi _ _) if all(user.op != 'high_product' for user in n.users) => (mul n_0 n_1)
""")

LOWERING = rules(
    """
[X86TargetLowering::LowerXALUO] The flags tell of an overflow.
overflow-from-flags: (overflowed x) => (set[overflow_condition(x)] (flags {with_flags(g, x)}))
checked-by-flags:   (uaddo|saddo|usubo|ssubo|umulo|smulo _ _) if not is_overflow_read(n) => {with_flags(g, n)}
high-of-product:    (op=mulhu|mulhs:64 _ _) => {whole_product(g, op, n_0, n_1)}

[LowerADDSAT_SUBSAT] The limit is on the side of zero where the wrapped difference is not.
saturate-decrement: (usub.sat x 1) => (sub x (zext (setcc[ne]:8 x 0)))
saturate-difference: (ssub.sat x y) if (wrapped := g.op('ssubo', x, y))
                    => (select (overflowed:8 wrapped)
                    (select (setcc[slt]:8 wrapped 0) {mask(w - 1)} {sign_bit(w)}) wrapped)

[TargetLowering::expandIntMINMAX] The spread sign keeps just the negative numbers.
negative-or-zero:   (smin x 0) => (and (ashr x {w - 1}) x)

[X86TargetLowering::LowerABS] Negating sets the sign flag, which tells whether it should have been done.
distance-by-flags:  (op=abds|abdu _ _)
                    => (cmov[op[3] + 'lt'] (sub n_0 n_1) (sub_flags n_1 n_0) (flags (sub_flags:w n_1 n_0)))
abs-by-negation:    (abs:16|32|64 x) => (cmov[plus] (sub_flags 0 x) x (flags (sub_flags:w 0 x)))

[X86TargetLowering::LowerCTLZ, LowerCTTZ] A bit scan of zero leaves its destination as it was.
count-bytes-wide:   (op=ctlz|ctlz_zero_undef:8 x) if 'lzcnt' in target.features => (trunc (sub (op (zext:32 x)) 24))
scan-byte-down:     (op=ctlz|ctlz_zero_undef:8 x)
                    => (trunc (xor (bsr:32 {g.constant(32, 15) if op == 'ctlz' else g.node('undef', 32)} (zext x)) 7))
scan-down:          (op=ctlz|ctlz_zero_undef x) if 'lzcnt' not in target.features
                    => (xor (bsr {g.constant(w, 2 * w - 1) if op == 'ctlz' else g.node('undef', w)} x) {w - 1})
scan-narrow-up:     (cttz:8|16 x) => (trunc (cttz_zero_undef (or (anyext:32 x) {1 << w})))
scan-narrow-nonzero: (cttz_zero_undef:8|16 x) => (trunc (cttz_zero_undef (anyext:32 x)))
scan-up:            (cttz x) if 'bmi' not in target.features => (bsf w x)
count-narrow-ones:  (ctpop:8|16 x) if 'popcnt' in target.features => (trunc (ctpop (zext:32 x)))
count-two-bits:     (ctpop x) if (y := few_bits(g, x, 2)) => {resize(g, 'zext', g.op('sub', y, g.op('lshr', y, 1)), w)}
count-three-bits:   (ctpop x) if (y := few_bits(g, x, 3))
                    => {look_up(g, n, g.constant(32, 0xE994), g.op('shl', y, 1), 3)}
count-four-bits:    (ctpop x) if (y := few_bits(g, x, 4))
                    => {look_up(g, n, g.constant(64, 0x4332322132212110), g.op('mul', y, 4), 7)}
count-byte-ones:    (ctpop x) if (y := few_bits(g, x, 8))
                    => {resize(g, 'zext', g.op('lshr', g.op('mul', g.op('and', g.op('lshr', g.op('mul', y,
                    0x08040201), 3),
                    0x11111111), 0x11111111), 28), w)}
swap-by-rotation:   (bswap:16 x) => (rotl x 8)

[SelectionDAGLegalize::LegalizeOp] Only the low bits of a count matter.
rotation-count:     (op=rotl|rotr x count:16|32|64) => (op x (trunc:8 count))
funnel-count:       (op=fshl|fshr x y count:16|32|64) => (op x y (trunc:8 count))

[X86TargetLowering::LowerFunnelShift] There is no double shift of bytes, and that of words reads five bits of its count.
funnel-bytes-by-constant: (op=fshl|fshr:8 x y #c) if 0 < c < 8
                    => (or (shl x {(k := c if op == 'fshl' else 8 - c)}) (lshr y {8 - k}))
funnel-bytes-left:  (fshl:8 x y count) => (trunc (lshr (shl (or (shl (anyext:32 x) 8) (zext:32 y)) (and count 7)) 8))
funnel-bytes-right: (fshr:8 x y count) => (trunc (lshr (or (shl (anyext:32 x) 8) (zext:32 y)) (and count 7)))
funnel-words:       (op=fshl|fshr:16 x y count) if known(count).maximum > 15 => (op x y (and count 15))
""",
    _look_up,
    _few_bits,
    _overflow_condition,
    _whole_product,
    _with_flags,
)

RULES = rules(
    """
[X86DAGToDAGISel::Select] One division gives both the quotient and the remainder, and one product both its halves.
quotient:           (udiv|sdiv _ _) => (RESULT:vt {LOW[w]} {division(g, n)})
extended-byte-remainder: (ext=zext|anyext|sext:32 x=(op=urem|srem:8 _ _)) if (ext == 'sext') == (op == 'srem')
                    => (RESULT $ah {division(g, x)} {'MOVSX32rr8_NOREX' if op == 'srem' else 'MOVZX32rr8_NOREX'})
byte-remainder:     (op=urem|srem:8 _ _)
                    => (EXTRACT_SUBREG (RESULT $ah {division(g, n)}
                    {'MOVSX32rr8_NOREX' if op == 'srem' else 'MOVZX32rr8_NOREX'}) %sub_8bit)
remainder:          (urem|srem _ _) => (RESULT:vt {HIGH[w]} {division(g, n)})
high-product:       (high_product x) => (RESULT:vt {HIGH[w]} x)
wide-product-memory: (op=umul_lohi|smul_lohi|umul_flags x y) if folds(g, y)
                    => ({'I' * (op[0] == 's')}MUL{w}m:vt x *{address(g, y)})
wide-product:       (op=umul_lohi|smul_lohi|umul_flags x y) => ({'I' * (op[0] == 's')}MUL{w}r:vt x y)
checked-byte-product: (smul_flags:8 x y) => (IMUL8r:vt x y)
checked-memory-immediate: (smul_flags x #c) if is_immediate(c, w) and folds(g, x)
                    => (IMUL{w}rm{i(w)} *{address(g, x)} {signed(c, w)})
checked-product-immediate: (smul_flags x #c) if is_immediate(c, w) => (IMUL{w}rr{i(w)} x {signed(c, w)})
checked-product-memory: (smul_flags x y) if folds(g, y) => (IMUL{w}rm x *{address(g, y)})
checked-product:    (smul_flags x y) => (IMUL{w}rr x y)

[X86InstrMisc.td] Bit scans, bit counts and byte swaps.
scan:               (op=bsr|bsf kept x) if (source := register_or_memory(g, x))
                    => ({op.upper()}{w}r{source[0]} kept *{source[1]})
scan-nonzero:       (cttz_zero_undef x) if 'bmi' not in target.features => (bsf (undef) x)
count-bits:         (op=ctpop|ctlz|cttz|ctlz_zero_undef|cttz_zero_undef x) if (source := register_or_memory(g, x))
                    => ({op[2:5].strip('_').upper()}CNT{w}r{source[0]} *{source[1]})
load-swapped:       (bswap x) if 'movbe' in target.features and folds(g, x) => (MOVBE{w}rm *{address(g, x)})
swap-bytes:         (bswap x) => (BSWAP{w}r x)

[X86InstrShiftRotate.td] A double shift fills its destination from a second register.
funnel-left-immediate: (fshl x y #c) => (SHLD{w}rri8 x y c)
funnel-right-immediate: (fshr x y #c) => (SHRD{w}rri8 y x c)
funnel-masked-count: (op=fshl|fshr:32|64 x y (and count #c)) if is_subset(w - 1, c | known(count).zeros)
                    => (op x y count)
funnel-left:        (fshl x y count) => (SHLD{w}rrCL x y count)
funnel-right:       (fshr x y count) => (SHRD{w}rrCL y x count)
""",
    _division,
    address,
    folds,
    is_immediate,
    register_or_memory,
    HIGH=_HIGH,
    LOW=_LOW,
    i=immediate_suffix,
)
