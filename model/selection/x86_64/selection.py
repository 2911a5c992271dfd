"""Which x86-64 instruction each integer node becomes."""

from __future__ import annotations

from iseldiff.model.selection.dag.analysis import known
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.rules import rules
from iseldiff.model.selection.rules.numbers import fits_signed, mask, signed
from iseldiff.model.selection.rules.vocabulary import are_zero, is_number
from iseldiff.model.selection.x86_64.addresses import address, folds, lea
from iseldiff.model.selection.x86_64.memory import condition_code, reads_carry
from iseldiff.model.selection.x86_64.opcodes import CODES, immediate_suffix, is_immediate, mnemonic

_SIGNED_CODES = frozenset((8, 9, 12, 13, 14, 15))


def _prefers_immediate(op: str, operand: Node) -> bool:
    """An immediate with a short form saves more bytes than a memory operand does."""
    if operand.op != "const" or op == "mul":
        return False
    number = signed(operand.value, operand.bits)
    if op == "and" and (operand.value in (0xFF, 0xFFFF) or (operand.bits == 64 and operand.value <= mask(32))):
        return True
    return fits_signed(number, 8) or (op == "add" and number == 128)


def _clears_upper_half(node: Node) -> bool:
    """Any real 32-bit instruction does; these nodes may be no instruction at all."""
    return node.op not in (
        "copy_from_reg",
        "trunc",
        "assert_zext",
        "assert_sext",
        "anyext",
        "undef",
        "freeze",
    ) and not (node.op in ("bsr", "bsf") and node.args[0].op not in ("const", "undef"))


def _keeps(node: Node, number: int, bits: int) -> int:
    """`bits` if the mask keeps just that many low bits of the node, and otherwise 0."""
    return bits if not number >> bits and (number | known(node).zeros) & mask(bits) == mask(bits) else 0


def _negative_mask(node: Node, number: int) -> int | None:
    """The mask with its leading zeros set, where that changes nothing and saves bytes."""
    bits = 32 if number <= mask(32) else 64
    if number >> (bits - 1):
        return None
    negative = number - (1 << number.bit_length())
    is_shorter = fits_signed(negative, 8) or (fits_signed(negative, 32) and not fits_signed(number, 32))
    if not is_shorter or not are_zero(node, mask(bits) & -(1 << number.bit_length())):
        return None
    return negative if bits == node.bits else negative & mask(32)


def _unshifted(node: Node, number: int, count: int) -> int | None:
    """The constant that does the same before the shift, if it has a shorter encoding."""
    value, op = signed(number, node.bits), node.op
    if op != "and" and value & mask(count):
        return None
    low, unsigned = value >> count, (value & mask(64)) >> count
    if op == "and":
        size = max(8, 1 << (number.bit_length() - 1).bit_length())
        if are_zero(node.args[0], mask(size) & ~number):  # it is a zero extension as it stands
            return None
    if node.bits == 64 and op == "and" and number > mask(32) >= unsigned:
        return unsigned
    if op == "and" and unsigned in (0xFF, 0xFFFF):
        return unsigned
    if any(fits_signed(low, bits) and not fits_signed(value, bits) for bits in (8, 32)):
        return low
    return unsigned if node.bits == 64 and number > mask(32) >= unsigned else None


def _bit_number(g: Graph, count: Node, bits: int) -> Node:
    if count.op == "and" and is_number(count.args[1], bits - 1):
        count = count.args[0]
    return g.instruction("INSERT_SUBREG", None, g.instruction("IMPLICIT_DEF", bits), count, "%subreg.sub_8bit")


def _reads_sign(flags: Node) -> bool:
    return any(condition_code(user) in _SIGNED_CODES for user in flags.users)


def _is_carry_read(node: Node) -> bool:
    return any(user.op == "FLAGS" and reads_carry(user) for user in node.users)


def _narrowest_test(comparison: Node, source: Node, number: int) -> int:
    """The width at which a mask can be tested. A narrower test has its sign elsewhere."""
    reads_sign = _reads_sign(comparison)
    for bits in (8, 32):
        if bits < source.bits and not number >> (bits - reads_sign) and (bits, source.bits) != (32, 16):
            return bits
    return source.bits if source.bits < 64 else 0


def _test_immediate(g: Graph, source: Node, bits: int, number: int) -> Node:
    if folds(g, source):
        test = g.instruction(f"TEST{bits}mi", None, *address(g, source), signed(number, bits))
    else:
        if bits < source.bits:
            source = g.instruction("EXTRACT_SUBREG", None, source, f"%subreg.sub_{bits}bit")
        test = g.instruction(f"TEST{bits}ri", None, source, signed(number, bits))
    return g.instruction("FLAGS", None, test)


_HELPERS = (address, lea, _clears_upper_half, folds, is_immediate)
_NAMES = {"i": immediate_suffix, "name": mnemonic, "CODES": CODES}

_MOVES = rules(
    """
[X86InstrCompiler.td] The shortest move that gives the constant. One into 32 bits clears the upper half.
zero:               (const[0]:32) => (MOV32r0)
zero-narrow:        (const[0]:8|16) => (EXTRACT_SUBREG (MOV32r0) %sub_{w}bit)
zero-wide:          (const[0]:64) => (SUBREG_TO_REG 0 (MOV32r0) %sub_32bit)
constant-by-push:   (const[c]:32|64) if 'minsize' in target.features and fits_signed(signed(c, w), 8)
                    => (MOV{w}ImmSExti8 {signed(c, w)})
constant-unsigned-32: (const[c]:64) if c <= mask(32) => (MOV32ri64 c)
constant-signed-32: (const[c]:64) if is_immediate(c, 64) => (MOV64ri32 {signed(c, 64)})
constant:           (const[c]) => (MOV{w}ri {signed(c, w)})

""",
    *_HELPERS,
    **_NAMES,
)

_CASTS = rules(
    """
[X86InstrCompiler.td] The second byte of a to d has a name of its own.
high-byte-zext:     (and:32 (lshr! x 8) 255) => (MOVZX32rr8_NOREX (EXTRACT_SUBREG x %sub_8bit_hi))
high-byte-of-word:  (lshr:32 (and! x #c) 8) if c | 255 == 0xFFFF => (MOVZX32rr8_NOREX (EXTRACT_SUBREG x %sub_8bit_hi))

[X86InstrExtension.td] A truncation only names a part of the register.
truncate:           (trunc x) => (EXTRACT_SUBREG x %sub_{w}bit)
sign-extend:        (sext:32|64 x) => (MOVSX{w}rr{x.bits} x)
sign-extend-to-16:  (sext:16 x) => (EXTRACT_SUBREG (MOVSX32rr8 x) %sub_16bit)
sign-extend-in-place: (sext_inreg[m]:32|64 x) => (MOVSX{w}rr{m} (EXTRACT_SUBREG x %sub_{m}bit))
sign-extend-in-16:  (sext_inreg:16 x) => (EXTRACT_SUBREG (MOVSX32rr8 (EXTRACT_SUBREG x %sub_8bit)) %sub_16bit)

[def32, in X86InstrCompiler.td] Writing 32 bits clears the upper half, so an extension to 64 ends in a SUBREG_TO_REG.
zext-for-free:      (zext:64 x:32) if clears_upper_half(x) => (SUBREG_TO_REG 0 x %sub_32bit)
zext-by-move:       (zext:64 x:32) => (SUBREG_TO_REG 0 (MOV32rr x) %sub_32bit)
any-extend:         (anyext|widen x) if (x.bits, w) in ((16, 32), (32, 64))
                    => (INSERT_SUBREG (IMPLICIT_DEF:w) x %sub_{x.bits}bit)
zext-narrow-to-64:  (zext|anyext:64 x) => (SUBREG_TO_REG 0 (MOVZX32rr{x.bits} x) %sub_32bit)
zext-to-32:         (zext|anyext:32 x) => (MOVZX32rr{x.bits} x)
zext-to-16:         (zext|anyext:16 x) => (EXTRACT_SUBREG (MOVZX32rr8 x) %sub_16bit)
""",
    *_HELPERS,
    **_NAMES,
)

_ARITHMETIC = rules(
    """
[X86DAGToDAGISel::shrinkAndImmediate, tryShrinkShlLogicImm] Bits that are known to be clear can make a mask shorter.
mask-all-known:     (and:32|64 x #c) if negative_mask(x, c) == -1 => x
mask-as-negative:   (and:32|64 x #c) if (m := negative_mask(x, c)) => (and x m)
logic-before-shl:   (op=and|or|xor:32|64 (shl! x k=#s) #c) if (m := unshifted(n, c, s)) is not None => (shl (op x m) k)

[X86InstrCompiler.td] A mask of whole bytes is a zero extension, and one of 32 bits needs no 64-bit instruction.
mask-low-32:        (and:64 x #c) if keeps(x, c, 32)
                    => (SUBREG_TO_REG 0 (MOV32rr (EXTRACT_SUBREG x %sub_32bit)) %sub_32bit)
mask-low-part:      (and:32 x #c) if (m := keeps(x, c, 16) or keeps(x, c, 8))
                    => (MOVZX32rr{m} (EXTRACT_SUBREG x %sub_{m}bit))
mask-low-part-64:   (and:64 x #c) if (m := keeps(x, c, 16) or keeps(x, c, 8))
                    => (SUBREG_TO_REG 0 (MOVZX32rr{m} (EXTRACT_SUBREG x %sub_{m}bit)) %sub_32bit)
mask-in-32-bits:    (and:64 x #c) if c <= mask(32)
                    => (SUBREG_TO_REG 0 (AND32ri (EXTRACT_SUBREG x %sub_32bit) {signed(c, 32)}) %sub_32bit)

[X86InstrCompiler.td] BTS, BTC and BTR change one bit.
set-bit:            (op=or|xor:32|64 (shl 1 count) x)
                    => (BT{'S' if op == 'or' else 'C'}{w}rr x {bit_number(g, count, w)})
clear-bit:          (and:32|64 (rotl -2 count) x) => (BTR{w}rr x {bit_number(g, count, w)})

[X86InstrArithmetic.td] IMUL takes an immediate and a third register, but only MUL takes bytes.
multiply-bytes-memory: (mul:8 x y) if y is n_1 and folds(g, y) => (MUL8m:8 x *{address(g, y)})
multiply-bytes:     (mul:8 x y) => (MUL8r:8 x y)
multiply-memory-immediate: (mul x #c) if folds(g, x) and is_immediate(c, w)
                    => (IMUL{w}rm{i(w)} *{address(g, x)} {signed(c, w)})
multiply-immediate: (mul x #c) if is_immediate(c, w) => (IMUL{w}rr{i(w)} x {signed(c, w)})

[X86InstrArithmetic.td] An operand may be in memory or an immediate. LEA adds without overwriting an operand.
invert:             (xor x -1) => (NOT{w}r x)
with-memory:        (op=add|sub|mul|and|or|xor|add_flags|sub_flags|and_flags|or_flags|xor_flags x y)
                    if folds(g, y) and not prefers_immediate(op, n_1) => ({name(op)}{w}rm x *{address(g, y)})
negate:             (sub|sub_flags 0 x) => (NEG{w}r x)
lea:                (add|sub|or|xor|shl|lea_mul:32|64) if (operands := lea(g, n))
                    => (LEA64{'_32' if w == 32 else ''}r *{operands})
increment:          (op=add|or x 1) if op == 'add' or are_disjoint(*n.args) => (INC{w}r x)
decrement:          (add x -1) => (DEC{w}r x)
step-with-flags:    (add_flags x #c) if c in (1, mask(w)) and not is_carry_read(n)
                    => ({'INC' if c == 1 else 'DEC'}{w}r x)
step-back-with-flags: (sub_flags x #c) if c in (1, mask(w)) and not is_carry_read(n)
                    and any(user.op != 'FLAGS' for user in n.users) => ({'DEC' if c == 1 else 'INC'}{w}r x)
add-128:            (add:16|32|64 x 128) => (SUB{w}r{i(w)} x -128)
add-2-to-the-31:    (add:64 x 2147483648) => (SUB64ri32 x -2147483648)
flip-sign-bit:      (xor:8|16|32 x #c) if c == sign_bit(w) => (ADD{w}ri x {signed(c, w)})
disjoint-immediate: (or x #c) if is_immediate(c, w) and are_disjoint(*n.args) => (ADD{w}r{i(w)}_DB x {signed(c, w)})
with-immediate:     (op=add|and|or|xor|add_flags|sub_flags|and_flags|or_flags|xor_flags x #c) if is_immediate(c, w)
                    => ({name(op)}{w}r{i(w)} x {signed(c, w)})
disjoint-register:  (or x y) if are_disjoint(x, y) => (ADD{w}rr_DB x y)
with-register:      (op=add|sub|mul|and|or|xor|add_flags|sub_flags|and_flags|or_flags|xor_flags x y)
                    => ({name(op)}{w}rr x y)

[X86InstrShiftRotate.td] A constant count is an immediate.
double:             (shl x 1) => (ADD{w}rr x x)
rotate-by-one:      (op=rotl|rotr x #c) if c == w - 1 => ({'ROR' if op == 'rotl' else 'ROL'}{w}r1 x)
shift-immediate:    (op=shl|lshr|ashr|rotl|rotr x #c) => ({name(op)}{w}ri x c)

[X86DAGToDAGISel::tryShiftAmountMod] The processor itself masks the count, to six bits or to five.
shift-offset-count: (op=shl|lshr|ashr x (add|xor y #c)) if not c % max(w, 32) => (op x y)
shift-negated-count: (op=shl|lshr|ashr x (sub #c y)) if c and not c % max(w, 32) => (op x (sub 0 y))
shift-inverted-count: (op=shl|lshr|ashr x (sub! #c y)) if not (c + 1) % max(w, 32) => (op x (xor y -1))
shift-flipped-count: (op=shl|lshr|ashr x (xor! y #c)) if not (c + 1) % max(w, 32) => (op x (xor y -1))
shift-masked-count: (op=shl|lshr|ashr|rotl|rotr x (and y #c))
                    if is_subset(w - 1 if op[:3] == 'rot' else max(w, 32) - 1, c | known(y).zeros)
                    => ({name(op)}{w}rCL x y)
shift-register:     (op=shl|lshr|ashr|rotl|rotr x count) => ({name(op)}{w}rCL x count)
""",
    *_HELPERS,
    _bit_number,
    _keeps,
    _negative_mask,
    _prefers_immediate,
    _unshifted,
    _is_carry_read,
    **_NAMES,
)

_FLAGS = rules(
    """
[X86DAGToDAGISel::Select] TEST needs only the bytes that its mask has.
test-by-shifting:   (cmp (and|and_flags:64! x #c) 0)
                    if c > 127 and not fits_signed(signed(c, 64), 8) and (is_mask(c) or is_mask(c ^ mask(64)))
                    and not reads_sign(n)
                    => (cmp {g.node('shl' if c & 1 else 'lshr', 64, x, 64 - c.bit_count())} 0)
test-part:          (cmp (and|and_flags! x #c) 0) if (m := narrowest_test(n, x, c))
                    => {test_immediate(g, x, m, c)}
test-memory-immediate: (cmp (and|and_flags! x #c) 0) if folds(g, x) and is_immediate(c, 64)
                    => (FLAGS (TEST64mi32 *{address(g, x)} {signed(c, 64)}))
test-memory:        (cmp (and|and_flags! y x) 0) if folds(g, x) => (FLAGS (TEST{x.bits}mr *{address(g, x)} y))
test-immediate:     (cmp (and|and_flags! x #c) 0) if is_immediate(c, x.bits)
                    => (FLAGS (TEST{x.bits}r{i(x.bits)} x {signed(c, x.bits)}))
test-register:      (cmp (and|and_flags! x y) 0) => (FLAGS (TEST{x.bits}rr x y))
compare-memory-with-zero: (cmp x 0) if folds(g, x) => (FLAGS (CMP{x.bits}m{i(x.bits)} *{address(g, x)} 0))
test-itself:        (cmp x 0) => (FLAGS (TEST{x.bits}rr x x))
bit-test-immediate: (bit_test x #c) => (FLAGS (BT{x.bits}ri8 x c))
bit-test:           (bit_test x y) => (FLAGS (BT{x.bits}rr x y))

[X86InstrCMovSetCC.td] The readers of the flags.
set:                (set[cc] flags) => (SETCCr {CODES[cc]} flags)
borrow-mask:        (borrow_mask:32|64 flags) => (SBB{w}rr {g.constant(w, 0)} {g.constant(w, 0)} flags)
borrow-mask-narrow: (borrow_mask flags) => (EXTRACT_SUBREG (borrow_mask:32 flags) %sub_{w}bit)
move-from-memory-if: (cmov[cc]:int x y flags) if folds(g, x) => (CMOV{w}rm y *{address(g, x)} {CODES[cc]} flags)
move-from-memory-unless: (cmov[cc]:int x y flags) if folds(g, y)
                    => (CMOV{w}rm x *{address(g, y)} {CODES[inverse(cc)]} flags)
move-if:            (cmov[cc]:int x y flags) => (CMOV{w}rr y x {CODES[cc]} flags)
with-carry-memory:  (op=adc|sbb x y flags) if folds(g, y) => ({name(op)}{w}rm x *{address(g, y)} flags)
with-carry-immediate: (op=adc|sbb x #c flags) if is_immediate(c, w) => ({name(op)}{w}r{i(w)} x {signed(c, w)} flags)
with-carry:         (op=adc|sbb x y flags) => ({name(op)}{w}rr x y flags)
""",
    *_HELPERS,
    _narrowest_test,
    _reads_sign,
    _test_immediate,
    **_NAMES,
)

RULES = [*_MOVES, *_CASTS, *_ARITHMETIC, *_FLAGS]
