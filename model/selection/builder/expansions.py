"""The scalar intrinsics that neither target has an instruction for, in terms of plainer nodes.

LLVM expands them as it legalizes. No combine looks into them before that, so here they are never nodes at all.
"""

from __future__ import annotations

from iseldiff.model.ir.function import Instruction
from iseldiff.model.ir.types import integer
from iseldiff.model.selection.builder.block import BlockBuilder, Visitor
from iseldiff.model.selection.builder.vectors import result_type
from iseldiff.model.selection.dag.analysis import known, sign_bits
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Declined, Node
from iseldiff.model.selection.dag.types import ValueType
from iseldiff.model.selection.rules.numbers import mask, sign_bit
from iseldiff.model.selection.rules.vocabulary import resize


def _test(g: Graph, condition: str, left: Node, right: Node | int) -> Node:
    return g.node("fsetcc" if left.type.is_float else "setcc", 1, left, right, value=condition)


def _choose(g: Graph, condition: Node, type_: ValueType, then: Node | int, otherwise: Node | int) -> Node:
    return g.node("select", type_, condition, then, otherwise)


def _limits(is_signed: bool, bits: int) -> tuple[int, int]:
    return (-sign_bit(bits), mask(bits - 1)) if is_signed else (0, mask(bits))


def _clamped(g: Graph, node: Node, is_signed: bool, bits: int) -> Node:
    least, greatest = _limits(is_signed, bits)
    return g.op("smax", g.op("smin", node, greatest), least) if is_signed else g.op("umin", node, greatest)


def _promoted(b: BlockBuilder, instruction: Instruction) -> tuple[Node, Node, int]:
    """Both operands at a width that the target has. If the result saturates, the first moves up by so many bits."""
    g, own = b.g, instruction.type.bits
    if own > 64:
        raise Declined(f"operation {instruction.op} of more than 64 bits")
    bits, extension = b.target.legal_width[own], "sext" if instruction.op[0] == "s" else "zext"
    left, right = map(b.node, instruction.operands[:2])
    spare = (bits - own) * instruction.op.endswith(".sat")
    left = g.op("shl", resize(g, "anyext" if spare else extension, left, bits), spare)
    return left, resize(g, "zext" if "shl" in instruction.op else extension, right, bits), spare


def _define_narrowed(b: BlockBuilder, instruction: Instruction, result: Node, spare: int) -> None:
    back = b.g.op("ashr" if instruction.op[0] == "s" else "lshr", result, spare)
    b.define(instruction, resize(b.g, "anyext", back, instruction.type.bits))


def _saturating_shift(b: BlockBuilder, instruction: Instruction) -> None:
    """expandShlSat: it has overflowed if shifting back gives something else."""
    g, is_signed, (value, count, spare) = b.g, instruction.op[0] == "s", _promoted(b, instruction)
    count, (least, greatest) = resize(g, "zext", count, b.target.shift_count_bits), _limits(is_signed, value.bits)
    shifted = g.op("shl", value, count)
    limit = _choose(g, _test(g, "slt", value, 0), value.type, least, greatest) if is_signed else greatest
    is_lost = _test(g, "ne", value, g.op("ashr" if is_signed else "lshr", shifted, count))
    _define_narrowed(b, instruction, _choose(g, is_lost, value.type, limit, shifted), spare)


def _product_halves(g: Graph, is_signed: bool, left: Node, right: Node) -> tuple[Node, Node]:
    if left.bits == 64:
        return g.op("mul", left, right), g.op("mulhs" if is_signed else "mulhu", left, right)
    whole = g.op("mul", *(g.node("sext" if is_signed else "zext", 2 * left.bits, each) for each in (left, right)))
    return g.node("trunc", left.type, whole), g.node("trunc", left.type, g.op("lshr", whole, left.bits))


def _fixed_product(b: BlockBuilder, instruction: Instruction) -> None:
    """expandFixedPointMul: the result lies across the halves of the whole product."""
    g, is_signed, (left, right, spare) = b.g, instruction.op[0] == "s", _promoted(b, instruction)
    scale, type_, (least, greatest) = b.node(instruction.operands[2]).value, left.type, _limits(is_signed, left.bits)
    low, high = _product_halves(g, is_signed, left, right)
    result = high if scale == left.bits else g.op("fshr", high, low, scale) if scale else g.op("mul", left, right)
    if instruction.op.endswith(".sat") and not scale:
        checked = g.op(f"{instruction.op[0]}mulo", left, right)
        is_negative = _test(g, "slt", g.op("xor", left, right), 0)
        limit = _choose(g, is_negative, type_, least, greatest) if is_signed else greatest
        result = _choose(g, g.node("overflowed", 1, checked), type_, limit, checked)
    elif instruction.op.endswith(".sat") and scale < left.bits:
        is_too_great = _test(g, "sgt" if is_signed else "ugt", high, mask(scale - is_signed))
        result = _choose(g, is_too_great, type_, greatest, result)
        if is_signed:
            result = _choose(g, _test(g, "slt", high, -sign_bit(scale)), type_, least, result)
    _define_narrowed(b, instruction, result, spare)


def _fixed_quotient(b: BlockBuilder, instruction: Instruction) -> None:
    """expandFixedPointDiv: the dividend is scaled up, at twice the width if it must be. It rounds down."""
    g, op, own, (left, right, scale) = b.g, instruction.op, instruction.type.bits, map(b.node, instruction.operands)
    is_signed, saturates = op[0] == "s", op.endswith(".sat")
    if own > 64:
        raise Declined(f"operation {op} of more than 64 bits")
    # expandDivFix adds a bit to a legal type, so that it is promoted. To saturate, the dividend then moves up by it.
    added = int(own in b.target.legal_widths and bool(scale.value or (is_signed and saturates)))
    bits, extension, spare = b.target.legal_width[own + added], "sext" if is_signed else "zext", added * saturates
    room = bits - own + (sign_bits(left) - 1 if is_signed else known(left).leading_zeros)
    if room < scale.value + spare + (is_signed and saturates):
        bits, spare = (2 * bits, spare) if bits <= 64 else (bits, 0)
    left, right = g.op("shl", resize(g, extension, left, bits), scale.value + spare), resize(g, extension, right, bits)
    [result] = b.perform(op[:4], integer(bits), left, right)
    if is_signed:
        is_inexact = _test(g, "ne", b.perform("srem", integer(bits), left, right)[0], 0)
        is_negative = g.op("xor", _test(g, "slt", left, 0), _test(g, "slt", right, 0))
        result = g.op("select", g.op("and", is_inexact, is_negative), g.op("sub", result, 1), result)
    _define_narrowed(b, instruction, _clamped(g, result, is_signed, own + spare) if saturates else result, spare)


def _three_way(b: BlockBuilder, instruction: Instruction) -> None:
    """expandCMP"""
    g, sign, bits, operands = b.g, instruction.op[0], b.target.comparison_bits, list(map(b.node, instruction.operands))
    above, below = (g.node("setcc", bits, *operands, value=sign + each) for each in ("gt", "lt"))
    if b.target.has_select_cc:
        order = g.op("select", below, -1, g.node("select", bits, above, 1, 0))
    else:
        order = g.op("sub", above, below)
    b.define(instruction, resize(g, "sext", order, instruction.type.bits))


def _saturating_conversion(b: BlockBuilder, instruction: Instruction) -> None:
    """LowerFP_TO_INT_SAT. A NaN gives zero."""
    g, op, type_, source = b.g, instruction.op, result_type(instruction), b.node(instruction.operands[0])
    is_signed, format_ = op == "fptosi.sat", source.type.format
    if type_.bits > 64:
        raise Declined(f"operation {op} of more than 64 bits")
    if b.target.has_instruction_for(op):
        whole = g.node(op, b.target.legal_width[type_.bits], source)
        inside = whole if whole.type is type_ else _clamped(g, whole, is_signed, type_.bits)
        b.define(instruction, resize(g, "anyext", inside, type_.bits))
        return
    least, greatest = _limits(is_signed, type_.bits)
    dropped = max(greatest.bit_length() - format_.precision, 0)  # to round towards zero
    low, high = (g.constant(source.type, format_.encode(float(n))) for n in (least, greatest >> dropped << dropped))
    if dropped:
        result = _choose(g, _test(g, "fult", source, low), type_, least, g.node(op[:6], type_, source))
        result = _choose(g, _test(g, "fogt", source, high), type_, greatest, result)
    else:
        result = g.node(op[:6], type_, g.op("fmin", g.op("fmax", source, low), high))
    b.define(instruction, _choose(g, _test(g, "funo", source, source), type_, 0, result) if is_signed else result)


def _extreme(b: BlockBuilder, instruction: Instruction) -> None:
    """`minimum` and its kin, for which -0 is less than +0. Those that end in `num` prefer a number to a NaN."""
    g, op, (left, right) = b.g, instruction.op, map(b.node, instruction.operands)
    if b.target.has_instruction_for(op):
        quiet = (g.op("canonicalize", each) for each in (left, right))
        b.define(instruction, g.op(op[:3] + "num", *quiet) if op.endswith("num") else g.op(op, left, right))
        return
    bits = (g.node("bitcast", each.bits, each) for each in (left, right))
    of_equals = g.node("bitcast", left.type, g.op("or" if op[:3] == "min" else "and", *bits))
    result = g.op("select", _test(g, "foeq", left, right), of_equals, g.op("f" + op[:3], left, right))
    if op.endswith("num"):
        result = g.op("select", _test(g, "funo", right, right), g.op("canonicalize", left), result)
    else:
        result = g.op("select", _test(g, "funo", left, right), g.op("fadd", left, right), result)
    b.define(instruction, result)


VISITORS: dict[str, Visitor] = {
    **dict.fromkeys(("sshl.sat", "ushl.sat"), _saturating_shift),
    **dict.fromkeys(("smul.fix", "umul.fix", "smul.fix.sat", "umul.fix.sat"), _fixed_product),
    **dict.fromkeys(("sdiv.fix", "udiv.fix", "sdiv.fix.sat", "udiv.fix.sat"), _fixed_quotient),
    **dict.fromkeys(("scmp", "ucmp"), _three_way),
    **dict.fromkeys(("fptosi.sat", "fptoui.sat"), _saturating_conversion),
    **dict.fromkeys(("minimum", "maximum", "minimumnum", "maximumnum"), _extreme),
}
