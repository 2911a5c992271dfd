"""Simplify a node of which only some bits matter, and pass the question on to its operands.

A node that cannot be simplified with all its bits demanded is marked as settled, until the graph changes. So whatever
holds back only until a later stage must call `Graph.unsettle`.
"""

from __future__ import annotations

from collections.abc import Callable

from iseldiff.model.known_bits import demanded as operand_bits
from iseldiff.model.selection.combines.bypass import bypass, copies_sign_bits
from iseldiff.model.selection.combines.narrowing import (
    bypass_both,
    bypass_source,
    in_32_bits,
    may_narrow,
    narrow_shift,
    shift_by,
    shrink_constant,
)
from iseldiff.model.selection.dag.analysis import known, known_within, sign_bits
from iseldiff.model.selection.dag.graph import Graph, keep_promises
from iseldiff.model.selection.dag.kinds import KINDS, SHIFTS
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.rules.numbers import is_power, log2, mask, trailing_zeros
from iseldiff.model.selection.rules.vocabulary import constant_count, is_number, is_overflow_read, is_sign_extended

MAX_DEPTH = 6  # as far down as LLVM looks

Change = Node | bool | None  # a replacement for the node; True if something below it was replaced


def simplify_demanded(g: Graph, node: Node) -> bool | None:
    """Make one simplification at or below the node, and say True if there was one."""
    if node.settled == g.version or not _visit(g, node, (1 << node.bits) - 1, 0):
        return None
    if node.serial:
        g.worklist[node] = None
    return True


def simplify_low_bits(g: Graph, user: Node, bits: int, operand: int = 0) -> bool | None:
    """The same for an operand of a node that reads only so many bits of it."""
    if not _visit(g, user.args[operand], mask(bits), 0):
        return None
    if user.serial:
        g.worklist[user] = None
    return True


def _visit(g: Graph, node: Node, demanded: int, depth: int) -> bool:
    if not node.args or not node.type.is_integer:
        return False
    if depth >= MAX_DEPTH:
        g.unsettle()  # a search that starts lower down sees further
        return False
    version = g.version
    if len(node.users) != 1:
        if node.settled == version:
            return False
        demanded = (1 << node.bits) - 1
    if not demanded:
        change: Change = g.node("undef", node.type)
    else:
        change = _SIMPLIFIERS[node.op](g, node, demanded, depth + 1) if node.op in _SIMPLIFIERS else None
    if not change:
        bits = node.known or known(node)
        if demanded & (bits.maximum ^ bits.ones) or (node.op in SHIFTS and node.args[1].op != "const"):
            if demanded.bit_count() == node.bits:
                node.settled = version
            return False
        if KINDS[node.op].second:  # whose readers need more than its value
            return False
        if is_overflow_read(node):  # a constant has no second result
            return False
        change = g.constant(node.bits, bits.ones)
    if change is node:
        return False
    if node.promises:  # they may have rested on bits that did not matter
        keep_promises(node, ())
    if isinstance(change, Node):
        g.replace(node, change)
    return True


def _and(g: Graph, node: Node, demanded: int, depth: int) -> Change:
    left, right = node.args
    a, b = known(left), known(right)
    if right.op == "const":
        if a.zeros & demanded & right.value:
            a = known_within(left, MAX_DEPTH - depth)
        if a.zeros & demanded == b.zeros & demanded:
            return left
        if shrunk := shrink_constant(g, node, demanded & ~a.zeros):
            return shrunk
        if left.op == "xor" and is_number(left.args[1], -1) and len(left.users) == 1 and a.ones == b.zeros:
            return g.node("xor", node.bits, left.args[0], right)
    if _visit(g, right, demanded, depth) or _visit(g, left, operand_bits.of_and(demanded, b), depth):
        return True
    if (kept := bypass(node, demanded)) is not node:
        return kept
    if not demanded & ~(a.zeros | b.zeros):
        return g.constant(node.bits, 0)
    return in_32_bits(g, node, demanded) or bypass_both(g, node, demanded & ~b.zeros, demanded)


def _or(g: Graph, node: Node, demanded: int, depth: int) -> Change:
    left, right = node.args
    left_bits = operand_bits.of_or(demanded, known(right))
    if _visit(g, right, demanded, depth) or _visit(g, left, left_bits, depth):
        return True
    if (kept := bypass(node, demanded)) is not node:
        return kept
    return (
        shrink_constant(g, node, demanded) or in_32_bits(g, node, demanded) or bypass_both(g, node, left_bits, demanded)
    )


def _xor(g: Graph, node: Node, demanded: int, depth: int) -> Change:
    left, right = node.args
    if _visit(g, right, demanded, depth) or _visit(g, left, demanded, depth):
        return True
    if (kept := bypass(node, demanded)) is not node:
        return kept
    if narrow := in_32_bits(g, node, demanded):
        return narrow
    a, b, bits = known(left), known(right), node.bits
    if not demanded & ~(a.zeros | b.zeros):
        return g.node("or", bits, left, right)
    if right.op == "const":
        if right.value == a.ones:
            return g.node("and", bits, left, ~right.value & demanded)
        if b.zeros and not demanded & b.zeros:
            return g.node("xor", bits, left, -1)
        if left.op in ("shl", "lshr") and left.args[1].op == "const" and len(left.users) == 1:
            source, count = left.args
            survivors = (mask(bits) << count.value & mask(bits)) if left.op == "shl" else mask(bits) >> count.value
            if not (survivors ^ right.value) & demanded and g.target.is_desirable_to_commute_xor_with_shift(
                survivors, right.value
            ):
                return g.node(left.op, bits, g.node("xor", bits, source, -1), count)
        if b.zeros and (shrunk := shrink_constant(g, node, demanded)):
            return shrunk
    return bypass_both(g, node, demanded, demanded)


def _arithmetic(g: Graph, node: Node, demanded: int, depth: int) -> Change:
    (left, right), op, bits = node.args, node.op, node.bits
    if op == "mul" and is_power(demanded) and right.op == "const" and right.value & -right.value == demanded:
        return g.node("shl", bits, left, log2(demanded))
    if op == "mul" and left is right and demanded <= 3:  # a square leaves 0 or 1 when divided by 4
        return left if demanded == 1 else g.node("and", bits, left, 1)
    low = operand_bits.of_add(demanded)
    left_bits = operand_bits.of_mul(demanded, known(right)) if op == "mul" else low
    if _visit(g, right, low, depth) or _visit(g, left, left_bits, depth):
        return True
    if demanded.bit_length() == bits:
        return None
    high = mask(bits) ^ low
    if simpler := in_32_bits(g, node, demanded):
        return simpler
    if op == "sub" and demanded == 1 and is_number(left, 0):
        return right
    if simpler := bypass_both(g, node, low, low):
        return simpler
    if right.op == "const" and right.value not in (1, mask(bits)) and right.value & low == low:
        return g.node(op, bits, left, -1)
    for product, other in ((left, right), (right, left))[op == "sub" :] if op != "mul" else ():
        if product.op == "mul" and len(product.users) == 1 and (factor := product.args[1]).op == "const":
            negated = -(factor.value | high) & mask(bits)
            if is_power(negated) and negated > 1 and not is_power(factor.value):
                shifted = g.node("shl", bits, product.args[0], log2(negated))
                return g.node("sub" if op == "add" else "add", bits, other, shifted)
    return None


def _shl(g: Graph, node: Node, demanded: int, depth: int) -> Change:
    source, count = node.args[0], constant_count(node, "shl")
    if not count:
        if not demanded >> (node.bits - 1) and _visit(g, source, operand_bits.of_add(demanded), depth):
            return True
        return source if copies_sign_bits(node, demanded) else None
    if not demanded & mask(count) and (inner_count := constant_count(source, "lshr")):
        return shift_by(g, source.args[0], count - inner_count)
    if source.op == "anyext":
        inner = source.args[0]
        if count < inner.bits and not demanded >> inner.bits and g.target.is_type_desirable_for_op("shl", inner.bits):
            return g.node("anyext", node.bits, g.node("shl", inner.bits, inner, count))
        net = count - constant_count(inner, "lshr")
        alone = len(inner.users) == len(source.users) == 1
        if alone and 0 < net < count and not demanded >> (inner.bits + net) and not demanded & mask(count):
            return shift_by(g, g.node("anyext", node.bits, inner.args[0]), net)
    source_bits = operand_bits.of_shl(demanded, count)
    if change := _visit(g, source, source_bits, depth) or bypass_source(g, node, source_bits):
        return change
    if count < 32 and len(node.users) == 1 and may_narrow(g, node, demanded.bit_length()):
        return narrow_shift(g, "anyext", node)
    if count < 32 and may_narrow(g, node, known(node).maximum.bit_length()):
        return narrow_shift(g, "zext", node)
    return source if copies_sign_bits(node, demanded) else None


def _lshr(g: Graph, node: Node, demanded: int, depth: int) -> Change:
    source, count, bits = node.args[0], constant_count(node, "lshr"), node.bits
    if count:
        if not demanded >> (bits - count):
            if inner_count := constant_count(source, "shl"):
                return shift_by(g, source.args[0], inner_count - count)
            if (inner_count := constant_count(source, "ashr")) and len(source.users) == 1:
                return g.node("ashr", bits, source.args[0], min(count + inner_count, bits - 1))
        source_bits = operand_bits.of_lshr(demanded, bits, count) | mask(count) * ("exact" in node.promises)
        if count < 32 and may_narrow(g, node, min(source_bits, known(source).maximum).bit_length()):
            return narrow_shift(g, "zext", node)
        if change := _visit(g, source, source_bits, depth) or bypass_source(g, node, source_bits):
            return change
    return source if copies_sign_bits(node, demanded) else None


def _ashr(g: Graph, node: Node, demanded: int, depth: int) -> Change:
    source, count, bits = node.args[0], constant_count(node, "ashr"), node.bits
    if sign_bits(source) >= bits - trailing_zeros(demanded):
        return source
    if demanded == 1:
        return g.node("lshr", bits, *node.args)
    if not count:
        return None
    if constant_count(source, "shl") == count:
        if not g.late or bits - count in g.target.legal_widths:
            return g.node("sext_inreg", bits, source.args[0], value=bits - count)
        if sign_bits(source.args[0]) > count:
            return source.args[0]
    source_bits = operand_bits.of_ashr(demanded, bits, count) | mask(count) * ("exact" in node.promises)
    if _visit(g, source, source_bits, depth):
        return True
    if known(source).is_nonnegative or not demanded >> (bits - count):
        return g.node("lshr", bits, *node.args, promises=node.promises)
    if is_power(demanded):
        return g.node("lshr", bits, source, bits - 1 - log2(demanded))
    return bypass_source(g, node, source_bits)


def _sext_inreg(g: Graph, node: Node, demanded: int, depth: int) -> Change:
    source, low = node.args[0], node.value
    if demanded == 1 << (node.bits - 1) and not is_sign_extended(source, low):
        return g.node("shl", node.bits, source, node.bits - low)
    if not demanded >> low:
        return source
    if _visit(g, source, operand_bits.of_sext(demanded, low), depth):
        return True
    return g.node("and", node.bits, source, mask(low)) if known(source).zeros >> (low - 1) & 1 else None


def _extension(g: Graph, node: Node, demanded: int, depth: int) -> Change:
    source = node.args[0]
    if node.op != "anyext" and not demanded >> source.bits:
        return g.node("anyext", node.bits, source)
    source_bits = (operand_bits.of_sext if node.op == "sext" else operand_bits.of_zext)(demanded, source.bits)
    if _visit(g, source, source_bits, depth):
        return True
    if node.op == "sext" and known(source).is_nonnegative:
        return g.node("zext", node.bits, source)
    return bypass_source(g, node, source_bits)


def _trunc(g: Graph, node: Node, demanded: int, depth: int) -> Change:
    source, bits = node.args[0], node.bits
    if not source.args:  # as for every narrow argument
        return None
    if change := _visit(g, source, demanded, depth) or bypass_source(g, node, demanded):
        return change
    count = constant_count(source, "lshr")
    is_allowed = (
        0 < count < bits and len(source.users) == 1 and (g.early or g.target.is_type_desirable_for_op("lshr", bits))
    )
    if is_allowed and not demanded & mask(source.bits) >> bits << bits >> count:
        return g.node("lshr", bits, g.node("trunc", bits, source.args[0]), count)
    return None


def _funnel(g: Graph, node: Node, demanded: int, depth: int) -> Change:
    (high, low, count), bits = node.args, node.bits
    if count.op != "const" or not 0 < count.value < bits:
        return None
    left = count.value if node.op == "fshl" else bits - count.value
    high_bits, low_bits = demanded >> left, demanded << (bits - left) & mask(bits)
    if _visit(g, high, high_bits, depth) or _visit(g, low, low_bits, depth):
        return True
    if not low_bits or not high_bits:
        return g.op("shl", high, left) if high_bits else g.op("lshr", low, bits - left)
    args = bypass(high, high_bits), bypass(low, low_bits), count
    return None if args == node.args else g.node(node.op, bits, *args)


def _rotation(g: Graph, node: Node, demanded: int, depth: int) -> Change:
    source, bits = node.args[0], node.bits
    if not 0 < (count := constant_count(node, "rotl", "rotr")) < bits:
        return None
    left = count if node.op == "rotl" else bits - count
    if _visit(g, source, (demanded >> left | demanded << (bits - left)) & mask(bits), depth):
        return True
    if not demanded & mask(left):
        return g.op("shl", source, left)
    return None if demanded >> left else g.op("lshr", source, bits - left)


def _reversal(g: Graph, node: Node, demanded: int, depth: int) -> Change:
    source, unit = node.args[0], 8 if node.op == "bswap" else 1
    places = [low for low in range(0, node.bits, unit) if demanded >> low & mask(unit)]
    if unit == 8 and len(places) == 1:
        return shift_by(g, source, 2 * places[0] + 8 - node.bits)
    return _visit(g, source, sum((demanded >> low & mask(unit)) << (node.bits - unit - low) for low in places), depth)


def _moved(g: Graph, node: Node, demanded: int, depth: int) -> Change:
    return g.target.simplifies_under_cmov and any(_visit(g, arm, demanded, depth) for arm in node.args[:2])


def _arms(g: Graph, node: Node, demanded: int, depth: int) -> Change:
    return _visit(g, node.args[-1], demanded, depth) or _visit(g, node.args[-2], demanded, depth)


_SIMPLIFIERS: dict[str, Callable[[Graph, Node, int, int], Change]] = {
    "and": _and,
    "or": _or,
    "xor": _xor,
    "add": _arithmetic,
    "sub": _arithmetic,
    "mul": _arithmetic,
    "shl": _shl,
    "lshr": _lshr,
    "ashr": _ashr,
    "sext_inreg": _sext_inreg,
    "zext": _extension,
    "sext": _extension,
    "anyext": _extension,
    "trunc": _trunc,
    "fshl": _funnel,
    "fshr": _funnel,
    "rotl": _rotation,
    "rotr": _rotation,
    "bswap": _reversal,
    "bitreverse": _reversal,
    "cmov": _moved,
    "select": _arms,
    "select_cc": _arms,
}
