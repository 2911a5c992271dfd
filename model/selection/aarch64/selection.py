"""Which AArch64 instruction each integer node becomes."""

from __future__ import annotations

from iseldiff.model.selection.aarch64 import bitfields
from iseldiff.model.selection.aarch64.comparisons import NZCV
from iseldiff.model.selection.aarch64.immediates import arithmetic, logical
from iseldiff.model.selection.aarch64.opcodes import CODES, SIZE, ZERO
from iseldiff.model.selection.aarch64.operands import extended, extension_of, low_half, shifted
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.rules import Rule, rules
from iseldiff.model.selection.rules.numbers import fits_signed, mask, signed
from iseldiff.model.selection.rules.vocabulary import fits_unsigned, is_sign_extended

_NAMES = {"add": "ADD", "sub": "SUBS", "and": "AND", "or": "ORR", "xor": "EOR"}
_NAMES |= {"add_flags": "ADDS", "sub_flags": "SUBS", "and_flags": "ANDS"}
_NAMES |= {
    "shl": "LSLV",
    "lshr": "LSRV",
    "ashr": "ASRV",
    "rotr": "RORV",
    "bswap": "REV",
    "bitreverse": "RBIT",
    "ctlz": "CLZ",
}
_NAMES |= {"cmov": "CSEL", "csinc": "CSINC", "csinv": "CSINV", "csneg": "CSNEG"}
_INVERTING = {"and": "BIC", "and_flags": "BICS", "or": "ORN", "xor": "EON"}


def _long_factors(g: Graph, left: Node, right: Node) -> tuple[str, Node, Node] | None:
    """For a 64-bit product of two 32-bit values: S or U, and those values."""

    def explicit(kind: str, factor: Node) -> Node | None:
        if factor.op == ("sext" if kind == "S" else "zext") and extension_of(factor):
            return factor.args[0]
        if factor.op == "const" and (
            fits_signed(signed(factor.value, 64), 32) if kind == "S" else factor.value <= mask(32)
        ):
            return g.node("offset", 32, value=factor.value & mask(32))
        is_in_place = (
            factor.op == "sext_inreg" and factor.value == 32
            if kind == "S"
            else factor.op == "and" and factor.args[1].value == mask(32)
        )
        return low_half(g, factor.args[0]) if is_in_place else None

    def implicit(kind: str, factor: Node) -> Node | None:
        if factor.op in ("sext", "zext") and (found := explicit(kind, factor)):
            return found
        fits = is_sign_extended(factor, 32) if kind == "S" else fits_unsigned(factor, 32)
        return low_half(g, factor) if fits else None

    for narrow, kinds in ((explicit, "SU"), (implicit, "US")):
        for kind in kinds:
            if (first := narrow(kind, left)) and (second := narrow(kind, right)):
                return kind, first, second
    return None


def _count(g: Graph, node: Node, bits: int) -> Node:
    """The register to shift by. The processor takes it modulo the width, so what only changes higher bits can go."""
    count = node.args[0] if node.op in ("zext", "anyext") else node
    left, right = count.args if len(count.args) == 2 else (count, count)
    if count.op == "add" and right.op == "const" and right.value % bits == 0:
        count = left
    elif count.op == "sub" and left.op == "const" and left.value and left.value % bits == 0:
        count = g.instruction(f"SUB{SIZE[count.bits]}rr", None, g.constant(count.bits, 0), right)
        return _as_width(g, count, right.bits, bits)
    elif count.op == "sub" and left.op == "const" and (left.value + 1) % bits == 0:
        count = g.instruction(f"ORN{SIZE[count.bits]}rr", None, g.constant(count.bits, 0), right)
        return _as_width(g, count, right.bits, bits)
    elif count.op == "and" and right.op == "const" and not ~right.value % bits:
        count = left
    elif node.op == "sext":
        count = node.args[0]
    elif node.op == "anyext" and bits == 64:
        return node
    return _as_width(g, count, count.bits, bits)


def _as_width(g: Graph, count: Node, own_bits: int, bits: int) -> Node:
    if own_bits < bits:
        return g.instruction("SUBREG_TO_REG", None, 0, count, "%subreg.sub_32")
    return count if own_bits == bits else g.instruction("EXTRACT_SUBREG", None, count, "%subreg.sub_32")


def _table(text: str) -> list[Rule]:
    helpers = (arithmetic, extended, logical, shifted, _count, _long_factors)
    return rules(text, *helpers, CODES=CODES, NZCV=NZCV, INVERTING=_INVERTING, NAMES=_NAMES, SIZE=SIZE, ZERO=ZERO)


_MOVES = _table("""
[AArch64InstrInfo.td] Zero is a register. A move into 32 bits clears the upper half.
zero:               (const[0]) => (COPY:w {ZERO[w]})
constant-unsigned-32: (const[c]:64) if c <= mask(32) => (SUBREG_TO_REG 0 (MOVi32imm {signed(c, 32)}) %sub_32)
constant:           (const|offset[c]) => (MOVi{w}imm {signed(c, w)})

[AArch64InstrInfo.td] A truncation only names a part of the register.
truncate:           (trunc|low_half x) => (EXTRACT_SUBREG x %sub_32)
any-extend:         (anyext|widen x) => (INSERT_SUBREG (IMPLICIT_DEF:64) x %sub_32)

[AArch64InstrInfo.td] Selection always clears the upper half with a move; a later pass drops those that are not needed.
zext-by-move:       (zext x) => (SUBREG_TO_REG 0 (ORRWrs $wzr x 0) %sub_32)
mask-low-32:        (and:64 x 4294967295) => (SUBREG_TO_REG 0 (ORRWrr $wzr (low_half x)) %sub_32)
""")

_MULTIPLICATION = _table("""
[AArch64InstrInfo.td] Every product is a multiply-add, and one of two 32-bit values has a form of its own.
long-multiply-add:  (add:64 (mul! x y) z) if not is_constant(z) and (f := long_factors(g, x, y))
                    => ({f[0]}MADDLrrr *{f[1:]} z)
long-multiply-add-constant: (add:64 (mul! x y) z=#c)
                    if not arithmetic(abs(signed(c, w))) and (f := long_factors(g, x, y)) => ({f[0]}MADDLrrr *{f[1:]} z)
long-multiply-negate: (sub:64 0 (mul x y)) if (f := long_factors(g, x, y)) => ({f[0]}MSUBLrrr *{f[1:]} $xzr)
long-multiply-subtract: (sub:64 z (mul! x y)) if (f := long_factors(g, x, y)) => ({f[0]}MSUBLrrr *{f[1:]} z)
long-multiply:      (mul:64 x y) if (f := long_factors(g, x, y)) => ({f[0]}MADDLrrr *{f[1:]} $xzr)
negate-product:     (sub 0 (mul! x y)) => (MSUB{SIZE[w]}rrr x y {ZERO[w]})
multiply-negation:  (mul (sub! 0 x) y) => (MSUB{SIZE[w]}rrr x y {ZERO[w]})
multiply:           (mul x y) => (MADD{SIZE[w]}rrr x y {ZERO[w]})
high-product:       (op=mulhu|mulhs:64 x y) => ({op[4].upper()}MULHrr x y)
divide:             (op=udiv|sdiv x y) => ({op.upper()}{SIZE[w]}r x y)
""")

_ARITHMETIC = _table("""
[AArch64InstrInfo.td] A condition as a number is an increment on that condition.
add-condition:      (add|or x (cmov[cc] 0 1 f)) if acts_as_add(n) => (csinc[cc] x x f)
add-wide-disjoint-condition: (or x (zext (cmov[cc] 0 1 f))) if acts_as_add(n) => (csinc[cc] x x f)
or-condition:       (or x (cmov[cc] 0 1 f)) if fits_unsigned(x, 1) => (CSINC{SIZE[w]}r x {ZERO[w]} {CODES[cc]} f)
and-condition:      (and x (cmov[cc] 0 1 f)) if fits_unsigned(x, 1) => (CSEL{SIZE[w]}r {ZERO[w]} x {CODES[cc]} f)

[AArch64DAGToDAGISel::SelectArithImmed, SelectArithExtendedRegister] The second operand does some work of its own.
add-carry:          (adc x 0 f) if not are_flags_read(n) => (CSINC{SIZE[w]}r x x {CODES[no_carry]} f)
with-carry:         (op=adc|sbb x y f) => ({'ADC' if op == 'adc' else 'SBC'}{'S' * are_flags_read(n)}{SIZE[w]}r x y f)
extended-plus-constant: (add_flags x=(sext_inreg _) k=#_c) if (e := extended(g, x)) => (ADDS{SIZE[w]}rx k *{e})
arithmetic-immediate: (op=add|add_flags|sub_flags x #c) if (i := arithmetic(c)) => ({NAMES[op]}{SIZE[w]}ri x *{i})
negated-immediate:  (op=add|add_flags|sub_flags x #c) if (i := arithmetic(-c & mask(w)))
                    => ({'ADDS' if op == 'sub_flags' else 'SUBS'}{SIZE[w]}ri x *{i})
arithmetic-extended: (op=add|sub|add_flags|sub_flags x y) if (e := extended(g, y)) => ({NAMES[op]}{SIZE[w]}rx x *{e})
arithmetic-shifted: (op=add|sub|add_flags|sub_flags x y) if (s := shifted(g, y)) => ({NAMES[op]}{SIZE[w]}rs x *{s})
arithmetic-shifted-wide: (op=add|sub x (trunc y)) if (s := shifted(g, y))
                    => (EXTRACT_SUBREG ({op.upper()}Xrs (widen:64 x) *{s}) %sub_32)

[AArch64DAGToDAGISel::SelectLogicalShiftedRegister] The second operand may be inverted and shifted.
logical-not-shifted: (op=and|or|xor|and_flags x (xor y -1)) if (s := shifted(g, y, True))
                    => ({INVERTING[op]}{SIZE[w]}rs x *{s})
clear-from-constant: (and (xor x -1) k=#c) => (BIC{SIZE[w]}rr k x)
logical-immediate:  (op=and|or|xor x #c) if (i := logical(c, w)) is not None => ({NAMES[op]}{SIZE[w]}ri x i)
settled-immediate:  (settled[setting] x) => ({NAMES[setting[0]]}{SIZE[w]}ri x {logical(setting[1], w)})
not-of-xor-shifted: (xor (xor! x y) -1) if (s := shifted(g, y, True)) => (EON{SIZE[w]}rs x *{s})
not-of-xor:         (xor (xor! x y) -1) => (EON{SIZE[w]}rr x y)
not-shifted:        (xor x -1) if (s := shifted(g, x, True)) => (ORN{SIZE[w]}rs {ZERO[w]} *{s})
not:                (xor x -1) => (ORN{SIZE[w]}rr {ZERO[w]} x)
logical-not:        (op=and|or|xor|and_flags x (xor y -1)) => ({INVERTING[op]}{SIZE[w]}rr x y)
logical-shifted:    (op=and|or|xor|and_flags x y) if (s := shifted(g, y, True)) => ({NAMES[op]}{SIZE[w]}rs x *{s})
test-immediate:     (and_flags x #c) if (i := logical(c, w)) is not None => (ANDS{SIZE[w]}ri x i)
with-register:      (op=add|sub|and|or|xor|add_flags|sub_flags|and_flags x y) => ({NAMES[op]}{SIZE[w]}rr x y)

[AArch64DAGToDAGISel::tryShiftAmountMod] The processor takes a count modulo the width.
rotate-immediate:   (rotr x #c) => (EXTR{SIZE[w]}rri x x c)
extract-pair:       (extr[c] x y) => (EXTR{SIZE[w]}rri x y c)
shift-register:     (op=shl|lshr|ashr|rotr x y) => ({NAMES[op]}{SIZE[w]}r x {count(g, y, w)})

[AArch64InstrInfo.td] Counts and reversals.
reverse:            (op=bswap|bitreverse|ctlz x) => ({NAMES[op]}{SIZE[w]}r x)
""")

_CONDITIONS = _table("""
[AArch64InstrInfo.td] A conditional select can increment, invert or negate its second operand.
set:                (cmov[cc] 0 #c f) if c in (1, mask(w))
                    => (CSIN{'C' if c == 1 else 'V'}{SIZE[w]}r {ZERO[w]} {ZERO[w]} {CODES[cc]} f)
select-or-unit:     (cmov[cc] x #c f) if c in (1, mask(w))
                    => (CSIN{'C' if c == 1 else 'V'}{SIZE[w]}r x {ZERO[w]} {CODES[cc]} f)
select-or-increment: (cmov[cc] x (add y 1) f) => (csinc[cc] x y f)
select-or-invert:   (cmov[cc] x (xor y -1) f) => (csinv[cc] x y f)
select-or-negate:   (cmov[cc] x (sub 0 y) f) => (csneg[cc] x y f)
unit-or-select:     (cmov[cc] #c x f) if c in (1, mask(w))
                    => (CSIN{'C' if c == 1 else 'V'}{SIZE[w]}r x {ZERO[w]} {CODES[inverse(cc)]} f)
increment-or-select: (cmov[cc] (add y 1) x f) => (csinc[inverse(cc)] x y f)
select:             (op=cmov|csinc|csinv|csneg[cc]:int x y f) => ({NAMES[op]}{SIZE[w]}r x y {CODES[cc]} f)

[AArch64InstrFormats.td] A conditional comparison takes five bits of immediate.
compare-immediate-if: (op=ccmp|ccmn[how] x #c f) if c < 32
                    => (FLAGS ({op.upper()}{SIZE[x.bits]}i x c {NZCV.get(how[1], 0)} {CODES[how[0]]} f))
compare-if:         (op=ccmp|ccmn[how] x y f)
                    => (FLAGS ({op.upper()}{SIZE[x.bits]}r x y {NZCV.get(how[1], 0)} {CODES[how[0]]} f))
""")

RULES = [*bitfields.RULES, *_MOVES, *_MULTIPLICATION, *_ARITHMETIC, *_CONDITIONS]
